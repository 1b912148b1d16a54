"""Opening a PDF, or saying why it cannot be read."""

from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from kgbuild.readers.errors import DOWNLOAD_AGAIN, SPLIT, ContentError
from kgbuild.readers.limits import MAX_CHARACTERS, MAX_PAGES
from kgbuild.readers.pdf.glyphs import read_page
from kgbuild.readers.pdf.page import Page

_TRAILER_BYTES = 16384


def open_pdf(content: bytes) -> pdfium.PdfDocument:
    # PDFium may open what is left of a broken download, and lose the rest without a word.
    if b"%%EOF" not in content[-_TRAILER_BYTES:]:
        raise ContentError("the PDF is truncated", DOWNLOAD_AGAIN)
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ContentError(
                "the PDF is password-protected", "save a copy without the password"
            ) from error
        raise ContentError("the PDF is damaged", DOWNLOAD_AGAIN) from error
    if (pages := len(document)) > MAX_PAGES:
        document.close()
        raise ContentError(f"the PDF has {pages:,} pages, over the limit of {MAX_PAGES:,}", SPLIT)
    return document


def declared_title(document: pdfium.PdfDocument) -> str:
    """The title in the file's properties, which is often stale or a file name."""
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def read_pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    characters = 0
    for index in range(len(document)):
        try:
            with closing(document[index]) as pdf_page:
                page = read_page(pdf_page, index + 1)
        except pdfium.PdfiumError as error:
            raise ContentError(f"page {index + 1} is damaged", DOWNLOAD_AGAIN) from error
        characters += sum(len(run.text) for run in page.runs)
        if characters > MAX_CHARACTERS:
            raise ContentError(f"the PDF is over the limit of {MAX_CHARACTERS:,} characters", SPLIT)
        yield page
