"""The PDF reader: from glyphs to lines, tables, blocks and at last paragraphs."""

from contextlib import closing
from itertools import islice

from kgbuild.paper import Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.errors import ContentError
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.pdf.blocks import gather_blocks, part_columns
from kgbuild.readers.pdf.body import Body, measure_body
from kgbuild.readers.pdf.document import declared_title, open_pdf, read_pages
from kgbuild.readers.pdf.flow import Flow
from kgbuild.readers.pdf.front import Front, read_front
from kgbuild.readers.pdf.furniture import find_furniture, without_line_numbers
from kgbuild.readers.pdf.imprint import imprint_of, read_metadata
from kgbuild.readers.pdf.lines import Line, gather_lines
from kgbuild.readers.pdf.outline import outline
from kgbuild.readers.pdf.page import Page
from kgbuild.readers.pdf.regions import Region, find_tables
from kgbuild.readers.pdf.symbols import mend_glyphs
from kgbuild.readers.pdf.tables import read_grids

_SAMPLED_PAGES = 10
_MARGIN_LINES = 12  # Enough for the running heads and feet of the first pages.


def read_pdf(content: bytes) -> Paper:
    with closing(open_pdf(content)) as document:
        return _read(list(read_pages(document)), declared_title(document))


def _read(pages: list[Page], declared: str) -> Paper:
    mend_glyphs(pages)
    lines = [part_columns(gather_lines(without_line_numbers(p.runs), p.number)) for p in pages]
    furniture = find_furniture(lines)
    lines = _without(furniture, lines)
    _check_text_layer(lines)
    body = measure_body(lines)
    hyphenation = Hyphenation((line.text for page in lines for line in page), typeset=True)
    tables = find_tables(lines, [page.rules for page in pages], body)
    lines = _without({line for table in tables for line in table.caption + table.lines}, lines)
    opening = list(islice(filter(None, lines), 2))
    front, cover = _find_front(opening, body, declared, hyphenation)
    blocks = [gather_blocks(page, body) for page in _without(front.lines.union(cover), lines)]

    builder = PaperBuilder()
    builder.turn_to(min((line.page for line in front.lines), default=1))
    builder.add_title(front.title)
    Flow(builder, body, hyphenation).write(outline(blocks, body))
    for table in tables:
        _add_table(builder, table, hyphenation)

    margins = sorted(furniture, key=lambda line: (line.page, line.baseline, line.left))
    imprint = [line.text for line in margins[:_MARGIN_LINES]]
    for page in opening[::-1] if cover else opening[:1]:
        imprint += imprint_of(gather_blocks(page, body), body, front.title)
    return builder.finish(read_metadata(front, imprint, pages[0].sideways))


def _find_front(
    opening: list[list[Line]], body: Body, declared: str, hyphenation: Hyphenation
) -> tuple[Front, list[Line]]:
    """The front matter, and the cover sheet that a repository may have put before it."""
    fronts = [
        read_front(gather_blocks(page, body), body, declared, hyphenation) for page in opening
    ]
    if len(fronts) == 2 and fronts[1].repeats(fronts[0]) and fronts[1].authors:
        return fronts[1], opening[0]
    return fronts[0] if fronts else Front(None, (), frozenset()), []


def _without(unwanted: set[Line] | frozenset[Line], pages: list[list[Line]]) -> list[list[Line]]:
    return [[line for line in page if line not in unwanted] for page in pages]


def _check_text_layer(pages: list[list[Line]]) -> None:
    """A scan may have a typed cover sheet, and a font without a map yields only symbols."""
    text = "".join(line.text for page in pages[:_SAMPLED_PAGES] for line in page)
    if not any(pages[1:] if len(pages) > 3 else pages):
        cause = "its pages hold no text, so this is probably a scan"
    elif 4 * sum(map(str.isalpha, text)) < len(text):
        cause = "its fonts do not say which letters they draw"
    else:
        return
    raise ContentError(cause, "add a text layer with an OCR program such as ocrmypdf")


def _add_table(builder: PaperBuilder, table: Region, hyphenation: Hyphenation) -> None:
    caption = hyphenation.join(line.text for line in table.caption)
    builder.turn_to(table.caption[0].page)
    for boxes, header_rows in list(read_grids(table, hyphenation)) if table.lines else [([], 0)]:
        builder.add_table(caption, boxes, header_rows)
