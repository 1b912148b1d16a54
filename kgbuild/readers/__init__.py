"""Readers turn the bytes of one file into a Paper.

Each is imported when first needed: finding and grouping files takes no PDF or XML library.
"""

from kgbuild.paper import Paper
from kgbuild.readers.errors import UnreadableError, naming
from kgbuild.readers.formats import SUFFIXES, Format, check_size, decode, format_of
from kgbuild.readers.limits import MAX_BYTES

__all__ = [
    "MAX_BYTES",
    "READER_VERSION",
    "SUFFIXES",
    "Format",
    "UnreadableError",
    "check_size",
    "format_of",
    "read_paper",
]

# Raise it when the same file would give another Paper, so that old records are redone.
READER_VERSION = "1"


def read_paper(name: str, content: bytes) -> Paper:
    """Read a file, of which `name` gives the extension; raises `UnreadableError`."""
    file_format = format_of(name, content)
    with naming(name):
        paper = _read(file_format, content)
    if not (paper.sentences or paper.tables or paper.title):
        raise UnreadableError(name, "the file holds no prose", "check that it is the paper")
    return paper


def _read(file_format: Format, content: bytes) -> Paper:
    match file_format:
        case "pdf":
            from kgbuild.readers.pdf import read_pdf

            return read_pdf(content)
        case "jats":
            from kgbuild.readers.jats import read_jats

            return read_jats(decode(content))
        case "tei":
            from kgbuild.readers.tei import read_tei

            return read_tei(decode(content))
        case "markdown":
            from kgbuild.readers.markdown import read_markdown

            return read_markdown(decode(content))
        case "text":
            from kgbuild.readers.text import read_text

            return read_text(decode(content))
