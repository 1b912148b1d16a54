"""Finding each table of a page: its caption, and the lines above or below that it holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.readers.headings import numbered_level
from kgbuild.readers.pdf.body import Body, count_plain_words
from kgbuild.readers.pdf.lines import Line, overlap
from kgbuild.readers.pdf.page import Rule

_CAPTION = re.compile(
    r"(?:Supplementary |Extended Data )?"
    r"(?:(?P<table>Table|TABLE|T A B L E|Tab\.)|Figure|FIGURE|Fig\.?|FIG\.|Scheme)"
    r" ?(?:[A-Z]?\.?\d+(?:\.\d+)?[a-z]?|[IVX]+)(?: ?[:|—–]|\.(?!\d)|$| (?=[A-Z]|\([Cc]ont))"
)
_ABOVE, _BELOW = -1, 1


@dataclass(frozen=True, slots=True)
class Region:
    caption: list[Line]
    lines: list[Line]
    rules: list[Rule]


@dataclass(frozen=True, slots=True)
class _Side:
    region: Region
    distance: float  # From the caption.

    @property
    def is_table(self) -> bool:
        lines = self.region.lines
        rows = {round(line.baseline) for line in lines}
        gapped = sum(line.widest_gap > 0.8 for line in lines) + len(lines) - len(rows)
        return len(rows) >= 2 and (gapped >= 2 or len(self.region.rules) >= 2)


def is_caption(line: Line) -> bool:
    return _CAPTION.match(line.text) is not None


def could_be_prose(line: Line, body: Body) -> bool:
    """A column may begin with the "Table 2." that ends a sentence."""
    plain = body.has_size(line) and line.runs[0].font == body.font
    return plain and re.match(r"\w+ \d+\. ", line.text) is not None


def find_tables(pages: list[list[Line]], rules: list[list[Rule]], body: Body) -> list[Region]:
    """Where a caption has a table on both sides, the document's habit decides."""
    found = [
        sides
        for lines, page_rules in zip(pages, rules, strict=True)
        for sides in _PageTables(lines, page_rules, body).sides()
    ]
    habit = sum(below.is_table - above.is_table for above, below in found)
    regions = []
    taken: set[Line] = set()
    for above, below in found:
        options = [s for s in (above, below) if s.is_table and taken.isdisjoint(s.region.lines)]
        if len(options) == 2 and habit:
            options = [below if habit > 0 else above]
        nearest = min(options, key=lambda side: side.distance, default=None)
        caption = above.region.caption
        if nearest:
            regions.append(nearest.region)
            taken.update(nearest.region.lines)
        elif not could_be_prose(caption[0], body):
            regions.append(Region(caption, [], []))
    return regions


class _PageTables:
    def __init__(self, lines: list[Line], rules: list[Rule], body: Body) -> None:
        self._lines = lines
        self._rules = _join_rules(rules)
        self._body = body
        self._captions = [
            self._caption_from(index) for index in range(len(lines)) if self._starts_caption(index)
        ]
        self._captioned = {line for caption in self._captions for line in caption}

    def sides(self) -> Iterator[tuple[_Side, _Side]]:
        for caption in self._captions:
            label = _CAPTION.match(caption[0].text)
            if label and label["table"]:
                yield self._side(caption, _ABOVE), self._side(caption, _BELOW)

    def _starts_caption(self, index: int) -> bool:
        """A sentence that ends in "Table 2." may also put those words first on a line."""
        line, previous = self._lines[index], self._lines[index - 1]
        return is_caption(line) and not (
            0 < line.baseline - previous.baseline < (self._body.leading + 0.15) * line.size
            and abs(previous.size - line.size) < 0.3
            and abs(previous.left - line.left) < 3 * line.size
            and previous.widest_gap < 1.5
            and line.runs[0].font == previous.font
        )

    def _caption_from(self, index: int) -> list[Line]:
        caption = [self._lines[index]]
        for line in self._lines[index + 1 : index + 30]:
            last = caption[-1]
            step = (line.baseline - last.baseline) / last.size
            label_only = len(caption) == 1 and len(last.text) < 12
            # A caption in smaller type may keep the line spacing of the running text.
            leading = (self._body.leading + 0.15) * max(1, self._body.size / last.size)
            if (
                not -0.1 < step < max(leading, 1.9 if label_only else 1.45)
                or is_caption(line)
                or (abs(line.size - last.size) > 0.5 and not label_only)
                or (line.widest_gap > 1.5 and count_plain_words(line.text) < 5)
                or (line.width > last.width + 6 * last.size and not label_only)
                or min(abs(line.left - last.left), abs(line.centre - last.centre)) > 6 * last.size
                or any(
                    last.baseline < rule.y < line.top + 1 and _covers(rule, line)
                    for rule in self._rules
                )
            ):
                break
            caption.append(line)
        return caption

    def _side(self, caption: list[Line], direction: int) -> _Side:
        """Walk away from the caption, again if the table proves wider than was thought."""
        left, right = min(line.left for line in caption), max(line.right for line in caption)
        side = self._walk(caption, direction, left, right)
        for _ in range(2):
            parts: list[Line | Rule] = [*side.region.lines, *side.region.rules]
            if all(left - 5 < part.left and part.right < right + 5 for part in parts):
                break
            left = min(left, *(part.left for part in parts))
            right = max(right, *(part.right for part in parts))
            side = self._walk(caption, direction, left, right)
        return side

    def _walk(self, caption: list[Line], direction: int, left: float, right: float) -> _Side:
        origin = caption[0].top if direction == _ABOVE else caption[-1].bottom
        em = max(caption[0].size, self._body.size)
        ahead = self._ahead(origin, direction, left, right)
        lines: list[Line] = []
        rules: list[Rule] = []
        reach = 0.0
        for index, (distance, part) in enumerate(ahead):
            gap = (distance - reach) / em
            if isinstance(part, Rule):
                if gap > (2.5 if reach else 4.5):
                    break
                rules.append(part)
                reach = max(reach, distance)
                continue
            if not (lines or rules) and direction == _ABOVE and _is_note(part, caption):
                reach = distance + part.size
                continue
            enclosed = _is_enclosed(rules, ahead[index:])
            closed = not enclosed and bool(lines) and isinstance(ahead[index - 1][1], Rule)
            if gap > (4.5 if not reach else 3 if enclosed else 2) or not self._belongs(
                part, enclosed=enclosed and gap < 1.3, closed=closed and len(rules) > 1, gap=gap
            ):
                break
            lines.append(part)
            reach = max(reach, distance + part.size)
        return _Side(Region(caption, lines, rules), ahead[0][0] if ahead else 0)

    def _ahead(
        self, origin: float, direction: int, left: float, right: float
    ) -> list[tuple[float, Line | Rule]]:
        """What lies that way before the next caption, nearest first, with its distance."""
        parts: list[tuple[float, Line | Rule]] = [
            (origin - line.bottom if direction == _ABOVE else line.top - origin, line)
            for line in self._lines
        ]
        parts += [((rule.y - origin) * direction, rule) for rule in self._rules]
        ahead = []
        for distance, part in sorted(parts, key=lambda part: part[0]):
            if distance > -3 and overlap(left, right, part.left, part.right) > 0:
                if part in self._captioned:
                    break
                ahead.append((distance, part))
        return ahead

    def _belongs(self, line: Line, *, enclosed: bool, closed: bool, gap: float) -> bool:
        if enclosed:
            # A rule under the running head may be just as wide as the table's.
            fills_column = abs(line.width - self._body.width) < 2 and self._body.has_size(line)
            return not (fills_column and line.widest_gap < 1.5)
        parts = line.split(0.9)
        marked = line.font.bold or line.text.isupper()
        like_heading = marked and len(parts) <= 2 and line.size > 0.95 * self._body.size
        if like_heading and gap > 0.8 and numbered_level(line.text):
            return False
        if count_plain_words(line.text) >= 5 and line.widest_gap < 1.5:
            return False
        if len(parts) > 1:
            return not (closed and gap > 1.2)
        return not closed and not (gap > 1.2 and self._body.has_size(line) and line.text[-1] == ".")


def _is_note(line: Line, caption: list[Line]) -> bool:
    return line.size < 0.9 * caption[0].size and line.widest_gap < 1 and len(line.text) > 40


def _is_enclosed(rules: list[Rule], ahead: list[tuple[float, Line | Rule]]) -> bool:
    """Whether a rule like the widest one passed is still to come."""
    widest = max(rules, key=lambda rule: rule.right - rule.left, default=None)
    return widest is not None and any(
        isinstance(part, Rule) and abs(part.left - widest.left) + abs(part.right - widest.right) < 6
        for _, part in ahead
    )


def _covers(rule: Rule, line: Line) -> bool:
    return overlap(rule.left, rule.right, line.left, line.right) > 0.8 * line.width


def _join_rules(rules: list[Rule]) -> list[Rule]:
    """Word processors draw a rule cell by cell."""
    joined: list[Rule] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.y), rule.left)):
        last = joined[-1] if joined else None
        if last and round(last.y) == round(rule.y) and rule.left - last.right < 2.6:
            joined[-1] = Rule(last.left, max(last.right, rule.right), last.y)
        else:
            joined.append(rule)
    return [rule for rule in joined if rule.right - rule.left > 12]
