"""A Paper as plain values that are easy to compare."""

from kgbuild.readers import read_paper
from tests.pdf_writer import write_pdf


def read_pages(*pages):
    return read_paper("paper.pdf", write_pdf(pages))


def sentences(paper):
    return [span.of(paper.text) for span in paper.sentences]


def headings(paper):
    return [(s.level, s.heading.of(paper.text)) for s in paper.sections if s.heading]


def cells(paper, table=0):
    return {
        (*cell.row_headers, "|", *cell.column_headers): cell.span.of(paper.text)
        for cell in paper.tables[table].cells
    }
