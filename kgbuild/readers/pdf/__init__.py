"""The PDF reader: from glyphs to lines, tables, blocks and at last paragraphs."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from kgbuild.paper import Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.errors import ContentError
from kgbuild.readers.headings import is_references, is_usual, numbered_level
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.pdf.blocks import Block, gather_blocks, in_reading_order, part_columns
from kgbuild.readers.pdf.body import Body, measure_body
from kgbuild.readers.pdf.document import declared_title, open_pdf, read_pages
from kgbuild.readers.pdf.flow import Flow
from kgbuild.readers.pdf.front import Front, read_front
from kgbuild.readers.pdf.furniture import find_furniture, without_line_numbers
from kgbuild.readers.pdf.glyphs import Page
from kgbuild.readers.pdf.imprint import imprint_of, read_metadata
from kgbuild.readers.pdf.lines import Line, gather_lines
from kgbuild.readers.pdf.regions import Region, find_tables
from kgbuild.readers.pdf.roles import Role, role_of
from kgbuild.readers.pdf.tables import read_grids

_MARGIN_LINES = 12  # Enough for the running heads and feet of the first pages.


def read_pdf(content: bytes) -> Paper:
    with closing(open_pdf(content)) as document:
        return _read(list(read_pages(document)), declared_title(document))


def _read(pages: list[Page], declared: str) -> Paper:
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
    readable = [pair for page in blocks for pair in _readable(page, body)]
    Flow(builder, body, hyphenation).write(list(_with_true_headings(readable, body)))
    for table in tables:
        _add_table(builder, table, hyphenation)

    margins = sorted(furniture, key=lambda line: (line.page, line.baseline, line.left))
    imprint = [line.text for line in margins[:_MARGIN_LINES]]
    for page in (next(filter(None, blocks), []), gather_blocks(cover, body)):
        imprint += imprint_of(page, body, front.title)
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
    if not any(pages):
        raise ContentError(
            "no page holds text, so this is probably a scan",
            "add a text layer with an OCR program such as ocrmypdf",
        )


def _readable(blocks: list[Block], body: Body) -> list[tuple[Block, Role]]:
    roles = {block: role for block in blocks if (role := role_of(block, body)) is not Role.DEBRIS}
    return [(block, roles[block]) for block in in_reading_order(list(roles))]


def _with_true_headings(
    blocks: list[tuple[Block, Role]], body: Body
) -> Iterator[tuple[Block, Role]]:
    """A heading with no number or usual wording must stand right above its text."""
    begun = False
    for index, (block, role) in enumerate(blocks):
        if role is Role.HEADING and not is_references(block.text):
            following = blocks[index + 1] if index + 1 < len(blocks) else None
            numbered = numbered_level(block.text) and block.text[0].isdigit()
            usual = is_usual(block.text)
            if not (begun or usual or block.text[:2] in ("1 ", "1.")):
                continue
            if not (numbered or (usual and block.first.size >= body.size)) and not (
                following and _heads(block, *following)
            ):
                continue
        begun |= role is not Role.ASIDE
        yield block, role


def _heads(heading: Block, block: Block, role: Role) -> bool:
    step = (block.first.baseline - heading.last.baseline) / heading.last.size
    aligned = min(abs(block.left - heading.left), abs(block.first.centre - heading.first.centre))
    opens = role is not Role.ASIDE and not block.text.partition(" ")[0].islower()
    return opens and 0 < step < 4 and aligned < 2.5 * heading.first.size


def _add_table(builder: PaperBuilder, table: Region, hyphenation: Hyphenation) -> None:
    caption = hyphenation.join(line.text for line in table.caption)
    builder.turn_to(table.caption[0].page)
    for boxes, header_rows in list(read_grids(table, hyphenation)) if table.lines else [([], 0)]:
        builder.add_table(caption, boxes, header_rows)
