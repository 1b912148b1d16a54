"""A page's lines as blocks, in the order in which a person reads them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from kgbuild.readers.headings import is_usual
from kgbuild.readers.hyphens import splits_url
from kgbuild.readers.pdf.body import Body, count_plain_words
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.regions import is_caption

_OPEN_BLOCKS = 3  # A page that is drawn across its columns has one growing in each.
_DEEPEST_CUT = 8
_GUTTER = 1.2  # In ems, at the narrowest.


@dataclass(eq=False)
class Block:
    """Consecutive lines in one style. Its measures are taken once it is whole."""

    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]


def part_columns(lines: list[Line]) -> list[Line]:
    """Part lines that run across the gutter, in a PDF that is drawn row by row."""
    starts: Counter[int] = Counter()
    for line in lines:
        if line.widest_gap > _GUTTER and count_plain_words(line.text) >= 6:
            parts = line.split(_GUTTER)
            if all(count_plain_words(part.text) >= 3 and part.width > 100 for part in parts):
                starts.update(round(part.left) for part in parts[1:])
    gutters = [start - 3 for start, count in starts.items() if count >= 3]
    return [part for line in lines for part in _parted_at(line, gutters)] if gutters else lines


def _parted_at(line: Line, gutters: list[int]) -> list[Line]:
    parts = line.split(_GUTTER)
    crossed = [any(a.right < gutter < b.left for gutter in gutters) for a, b in pairwise(parts)]
    return parts if any(crossed) and len(parts) <= len(gutters) + 2 else [line]


def gather_blocks(lines: list[Line], body: Body) -> list[Block]:
    groups: list[list[Line]] = []
    for line in lines:
        open_groups = reversed(groups[-_OPEN_BLOCKS:])
        group = next((group for group in open_groups if _goes_on(group, line, body)), None)
        if group is None:
            groups.append([line])
        else:
            group.append(line)
    return [Block(group) for group in groups]


def stands_out(line: Line, body: Body) -> bool:
    """Whether a whole line is set unlike running text."""
    if line.size > 1.08 * body.size:
        return True
    return all(run.font != body.font for run in line.runs if run.text[0].isalpha())


def _goes_on(group: list[Line], line: Line, body: Body) -> bool:
    last = group[-1]
    step = (line.baseline - last.baseline) / line.size
    if (
        not 0.6 < step < max(body.leading + 0.25, 1.5)
        or abs(line.size - last.size) > 0.06 * line.size
    ):
        return False
    if min(abs(line.left - last.left) / 3.2, abs(line.centre - last.centre)) > line.size:
        return False
    if is_caption(group[0]) or splits_url(last.text, line.text):
        return True
    if line.font.bold and is_usual(line.text) and line.text[0].isupper():
        return False
    if is_usual(last.text) and len(group) == 1 and last.text[-1] != ".":
        return False
    if line.font == last.font or not (stands_out(line, body) or stands_out(last, body)):
        return line.left - last.left < 3.2 * line.size or line.font != body.font
    # A change of font ends a block, unless a full line's sentence runs on into it.
    full = last.width > 0.9 * max(line.width, body.width) and last.text[-1] not in ".!?"
    return full and (len(group) > 2 or not stands_out(last, body) or line.text[0].islower())


def in_reading_order(blocks: list[Block], depth: int = 0) -> list[Block]:
    """Column by column, within each stretch of the page that has columns."""
    if len(blocks) > 1 and depth < _DEEPEST_CUT:
        for cut in (_columns, _stretches):
            if len(parts := list(cut(blocks))) > 1:
                return [block for part in parts for block in in_reading_order(part, depth + 1)]
    return sorted(blocks, key=lambda block: block.first.baseline)


def _columns(blocks: list[Block]) -> Iterator[list[Block]]:
    column: list[Block] = []
    edge = 0.0
    for block in sorted(blocks, key=lambda block: block.left):
        if column and block.left > edge - 2:
            yield column
            column = []
        edge = max(edge, block.right) if column else block.right
        column.append(block)
    yield column


def _stretches(blocks: list[Block]) -> Iterator[list[Block]]:
    """Cut above and below each block that is about as wide as any."""
    widest = max(block.right - block.left for block in blocks)
    left, right = min(block.left for block in blocks), max(block.right for block in blocks)
    middle = (left + right) / 2
    stretch: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.first.baseline):
        crosses = block.left < middle - 15 and block.right > middle + 15
        if crosses or block.right - block.left > max(0.9 * widest, 0.7 * (right - left)):
            yield from filter(None, (stretch, [block]))
            stretch = []
        else:
            stretch.append(block)
    if stretch:
        yield stretch
