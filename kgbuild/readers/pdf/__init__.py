"""The PDF reader."""

from contextlib import closing
from itertools import groupby

from kgbuild.paper import Metadata, Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.headings import is_usual, numbered_level
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.pdf.document import open_pdf, read_pages
from kgbuild.readers.pdf.lines import gather_lines


def read_pdf(content: bytes) -> Paper:
    with closing(open_pdf(content)) as document:
        pages = [gather_lines(page.runs, page.number) for page in read_pages(document)]
    lines = [line for page in pages for line in page]
    hyphenation = Hyphenation((line.text for line in lines), typeset=True)
    largest = max((line.size for line in pages[0]), default=0)
    title = hyphenation.join(line.text for line in pages[0] if line.size == largest)
    builder = PaperBuilder()
    builder.turn_to(1)
    builder.add_title(title)
    for (page, _, bold), group in groupby(lines, lambda line: (line.page, line.size, line.bold)):
        text = hyphenation.join(line.text for line in group)
        builder.turn_to(page)
        if bold and (is_usual(text) or numbered_level(text)):
            builder.start_section(text, numbered_level(text) or 1)
        elif text != title and ". " in text:
            builder.add_paragraph(text)
    return builder.finish(Metadata(title=title or None))
