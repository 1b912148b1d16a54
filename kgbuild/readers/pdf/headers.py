"""Which rows of a PDF table are headers, and which columns each header governs."""

import re
from dataclasses import replace

from kgbuild.readers.grids import Box, is_numeric
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.page import Rule
from kgbuild.readers.pdf.rows import Column, Row, columns_of, columns_under, part_at_columns

_DEEPEST_HEADER = 6
_MEASURED = re.compile(r"\d\.\d")


def count_header_rows(rows: list[Row]) -> int:
    """Headers end at the first rule or the first values, whichever is more believable."""
    top = range(1, min(len(rows), _DEEPEST_HEADER + 1))
    first_rule = next((i for i in top if rows[i].ruled and _has_columns(rows[:i])), None)
    first_values = next((i for i in top if _is_data(rows[i], rows)), None)
    if _is_measured(rows[0]) and first_rule != 1 and _is_data(rows[0], rows):
        return 0
    if first_values is None:
        return first_rule or 1
    if _has_numbered_heads(rows, first_values, first_rule):
        return first_values + 1
    if first_rule and first_rule < first_values and _names_a_row(rows, first_rule):
        return first_rule
    count = first_values
    while count > 1 and _opens_body(rows, count - 1, first_rule):
        count -= 1
    return count


def _has_numbered_heads(rows: list[Row], index: int, first_rule: int | None) -> bool:
    """Whether a row of whole numbers divides the spanning headers above it."""
    if index + 1 == len(rows) or _is_measured(rows[index]):
        return False
    spanned = len(rows[index - 1].phrases) < len(rows[index].phrases) - 1
    closed = first_rule == index + 1 or (rows[index + 1].ruled and _is_measured(rows[index + 1]))
    return spanned and closed


def _starts_at_left(row: Row, rows: list[Row]) -> bool:
    return row.phrases[0].left < min(other.phrases[0].right for other in rows)


def _names_a_row(rows: list[Row], index: int) -> bool:
    """Whether the first column, already headed, has text again."""
    headed = any(_starts_at_left(row, rows) and len(row.phrases) > 1 for row in rows[:index])
    closes_header = rows[index + 1].ruled and rows[index + 1].has_values
    return headed and _starts_at_left(rows[index], rows) and not closes_header


def _has_columns(rows: list[Row]) -> bool:
    return any(len(row.phrases) > 1 for row in rows)


def _is_measured(row: Row) -> bool:
    return any(is_numeric(p.text) and _MEASURED.search(p.text) for p in row.phrases[1:])


def _is_data(row: Row, rows: list[Row]) -> bool:
    """Headers such as "1 2 L" or "5% 10%" are numbers too, but have no name at their left."""
    numbers = sum(is_numeric(phrase.text) for phrase in row.phrases[1:])
    return _is_measured(row) or (_starts_at_left(row, rows) and 3 * numbers >= len(row.phrases))


def _opens_body(rows: list[Row], index: int, first_rule: int | None) -> bool:
    """Whether a row without values is a group's name rather than the header's last line."""
    row, above = rows[index], rows[index - 1]
    if first_rule:
        return index >= first_rule and len(row.phrases) == 1
    own_line = row.baseline - above.baseline > row.size
    return len(row.phrases) == 1 and own_line and _starts_at_left(row, rows)


class HeaderReader:
    """Works upwards, as the lower headers show where an upper one must reach."""

    def __init__(self, columns: list[Column], rules: list[Rule], hyphenation: Hyphenation) -> None:
        self._columns = [replace(column) for column in columns]
        self._rules = rules
        self._hyphenation = hyphenation
        self._boxes: list[Box] = []
        self._below: dict[int, tuple[Box, Line]] = {}  # The highest header so far in a column.

    def read(self, rows: list[Row]) -> list[Box]:
        for number, row in reversed(list(enumerate(rows))):
            phrases = [part for phrase in row.phrases for part in self._parts(phrase)]
            for phrase, span in zip(phrases, self._spans(phrases), strict=True):
                self._add(phrase, span, number)
        return self._boxes

    def _parts(self, phrase: Line) -> list[Line]:
        if self._below.keys().isdisjoint(columns_under(phrase, self._columns)):
            return part_at_columns(phrase, self._columns)
        return [phrase]

    def _add(self, phrase: Line, span: range, row: int) -> None:
        box = Box(text=phrase.text, row=row, column=span.start, columns=len(span))
        lower, _ = self._below.get(span.start, (None, None))
        if lower and (lower.column, lower.columns) == (box.column, box.columns):
            texts = [lower.text, box.text] if lower.row == row else [box.text, lower.text]
            box = replace(box, text=self._hyphenation.join(texts))
            self._boxes = [other for other in self._boxes if other is not lower]
        self._boxes.append(box)
        self._below.update(dict.fromkeys(span, (box, phrase)))
        if len(span) == 1:
            column = self._columns[span.start]
            column.left, column.right = (
                min(column.left, phrase.left),
                max(column.right, phrase.right),
            )

    def _spans(self, phrases: list[Line]) -> list[range]:
        spans = [columns_of(phrase, self._columns) for phrase in phrases]
        for reach in (self._by_rule_or_centre, self._by_repetition):
            for index, phrase in enumerate(phrases):
                start = spans[index - 1].stop if index else 0
                stop = spans[index + 1].start if index + 1 < len(spans) else len(self._columns)
                if start <= spans[index].start and spans[index].stop <= stop:
                    spans[index] = reach(phrase, spans[index], range(start, stop))
        return spans

    def _by_rule_or_centre(self, phrase: Line, span: range, room: range) -> range:
        for rule in self._rules:
            if (
                0 < rule.y - phrase.baseline < phrase.size
                and rule.left < phrase.centre < rule.right
            ):
                under = [
                    i for i, c in enumerate(self._columns) if rule.left < c.centre < rule.right
                ]
                if 1 < len(under) < len(self._columns) - 1 and set(under) <= set(room):
                    return range(under[0], under[-1] + 1)
        centred = [
            range(start, stop)
            for start in range(room.start, span.start + 1)
            for stop in range(span.stop, room.stop + 1)
            if self._could_span(phrase, range(start, stop))
        ]
        if not centred or self._is_wrapped(span):
            return span
        return max(centred, key=lambda span: (len(span), -self._offset(phrase, span)))

    def _could_span(self, phrase: Line, span: range) -> bool:
        lower = [self._below.get(column) for column in span]
        if not all(
            found and found[1].baseline - phrase.baseline > 0.8 * phrase.size for found in lower
        ):
            return False
        whole = {found[0] for found in lower if found}
        labels = [box.text for box in whole]
        return (
            span.start > 0
            and sum(box.columns for box in whole) == len(span)
            and len(set(labels)) == len(labels)
            and self._offset(phrase, span) < 1.1 * phrase.size
        )

    def _offset(self, phrase: Line, span: range) -> float:
        return abs(
            (self._columns[span[0]].left + self._columns[span[-1]].right) / 2 - phrase.centre
        )

    def _is_wrapped(self, span: range) -> bool:
        """Whether the header below goes on in lower case, and its neighbours do not."""
        wraps = {c for c, (box, _) in self._below.items() if re.match(r"[a-z(]", box.text)}
        return len(span) == 1 and span.start in wraps and span.start + 1 not in wraps

    def _by_repetition(self, phrase: Line, span: range, room: range) -> range:
        """Columns that share a lower header need an upper one to tell them apart."""
        labels = {
            column: box.text
            for column, (box, line) in self._below.items()
            if line.baseline > phrase.baseline + 0.8 * phrase.size
        }
        texts = list(labels.values())

        def fits(column: int) -> bool:
            label = labels.get(column)
            taken = [labels.get(other) for other in span]
            return column in room and texts.count(label or "") > 1 and label not in taken

        while span.start in labels and fits(span.start - 1):
            span = range(span.start - 1, span.stop)
        while span.start in labels and fits(span.stop):
            span = range(span.start, span.stop + 1)
        return span
