"""The plain-text reader, for paragraphs on one line each and for hard-wrapped ones."""

import re
from collections.abc import Iterator
from itertools import groupby

from kgbuild.paper import Paper
from kgbuild.readers.grids import Box, is_numeric
from kgbuild.readers.headings import is_usual, numbered_level
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.manuscript import Heading, Part, Rows, assemble, is_field, plain_lines
from kgbuild.readers.sentences import ends_sentence
from kgbuild.readers.typography import tidy

_CELL_BORDER = re.compile(r"(?<! ) *+[\t|] *|(?<![.,;:?! ]) {2,}")
_UNDERLINE = re.compile(r"[-=_~+|: ]{3,}")
_BULLET = re.compile(r"[•*-] (?=\S)")
_LONGEST_TITLE = 300
_NARROWEST_WRAP, _WIDEST_WRAP = 30, 120


def read_text(text: str) -> Paper:
    lines = [line.rstrip() for line in plain_lines(text) if not _UNDERLINE.fullmatch(line)]
    lengths = sorted(len(line) for line in lines if line)
    width = max(lengths[len(lengths) * 9 // 10] if lengths else 0, _NARROWEST_WRAP)
    hyphenation = Hyphenation(lines, typeset=False)
    parts: list[Part] = []
    for filled, block in groupby(lines, bool):
        if filled:
            parts.extend(_parts(list(block), width, hyphenation))
    return assemble(_with_headings(parts), {})


def _parts(block: list[str], width: int, hyphenation: Hyphenation) -> Iterator[Part]:
    prose: list[str] = []
    for tabular, group in groupby(block, lambda line: len(_cells(line)) > 1):
        lines = list(group)
        if tabular and _is_table(rows := [_cells(line) for line in lines]):
            yield from map(hyphenation.join, _paragraphs(prose, width))
            yield _table(rows)
            prose = []
        else:
            prose.extend(filter(None, map(tidy, lines)))
    yield from map(hyphenation.join, _paragraphs(prose, width))


def _cells(line: str) -> list[str]:
    return [tidy(cell) for cell in _CELL_BORDER.split(line.strip().strip("|").strip())]


def _is_table(rows: list[list[str]]) -> bool:
    """Prose with doubled spaces has gaps too, but no column of short values."""
    valued = sum(any(len(cell) < 16 and is_numeric(cell) for cell in row[1:]) for row in rows)
    return len(rows) > 1 and 2 * valued >= len(rows) and len({len(row) for row in rows[1:]}) <= 2


def _table(rows: list[list[str]]) -> Rows:
    # A header without a word over the row names is one cell short.
    header = [""] * (len(rows[1]) - len(rows[0])) + rows[0]
    boxes = [
        Box(text=cell, row=number, column=column)
        for number, row in enumerate([header, *rows[1:]])
        for column, cell in enumerate(row)
    ]
    return Rows(boxes, header_rows=1)


def _paragraphs(lines: list[str], width: int) -> Iterator[list[str]]:
    """A line ends its paragraph if it had room for the next word, and that word opens one."""
    paragraph: list[str] = []
    for line in lines:
        if paragraph and _breaks(paragraph[-1], line, width):
            yield paragraph
            paragraph = []
        paragraph.append(line[2:] if _BULLET.match(line) and not paragraph else line)
    if paragraph:
        yield paragraph


def _breaks(last: str, line: str, width: int) -> bool:
    if is_field(line) or (is_usual(line) and not line[0].islower() and line[-1] != "."):
        return True
    if ends_sentence(last) or last[-1] == ":":
        unwrapped = _had_room(last, line, width) or len(last) > _WIDEST_WRAP
        return not line[0].islower() and (unwrapped or numbered_level(line) is not None)
    return _had_room(last, line, width) and not line[0].islower() and last[-1] not in ",-"


def _had_room(last: str, line: str, width: int) -> bool:
    return len(last) + 1 + len(line.partition(" ")[0]) < 0.85 * width


def _with_headings(parts: list[Part]) -> list[Part]:
    """Without a sentence to head, a line is no heading: it is all there is to read."""
    sentences = [i for i, part in enumerate(parts) if isinstance(part, str) and ends_sentence(part)]
    last = sentences[-1] if sentences else -1
    marked = list(parts)
    for index, part in enumerate(parts):
        if isinstance(part, str) and (is_usual(part) or (index < last and _heads(part, index))):
            marked[index] = Heading(part, numbered_level(part) or 1)
    return marked


def _heads(text: str, index: int) -> bool:
    if text[-1] in ".,;:" or is_field(text):
        return False
    if index == 0:
        return len(text) < _LONGEST_TITLE
    if numbered_level(text):
        return len(text) < 120 and text.partition(" ")[2][0].isupper() and "," not in text
    # Just below the title, such a line is the byline.
    return index > 2 and text[0].isupper() and text.count(" ") < 8 and not re.search(r"\d", text)
