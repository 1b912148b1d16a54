"""A PDF table's cells, by position."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from kgbuild.readers.grids import Box, is_numeric
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.pdf.headers import HeaderReader, count_header_rows
from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.regions import Region
from kgbuild.readers.pdf.rows import (
    Column,
    Row,
    columns_of,
    columns_under,
    find_columns,
    gather_rows,
    part_at_columns,
)

_PANEL = re.compile(r"\([a-h]\) ")


@dataclass(slots=True)
class _BodyRow:
    """One row of the table, which may be set on several lines."""

    row: Row
    cells: dict[int, list[Line]] = field(default_factory=dict)
    spans: dict[int, int] = field(default_factory=dict)

    @property
    def has_values(self) -> bool:
        return any(c > 0 and is_numeric(lines[0].text) for c, lines in self.cells.items())

    def absorb(self, other: "_BodyRow") -> None:
        for column, lines in other.cells.items():
            self.cells.setdefault(column, []).extend(lines)


def read_grids(region: Region, hyphenation: Hyphenation) -> Iterator[tuple[list[Box], int]]:
    """The boxes and the count of header rows, for each table stacked under one caption."""
    for rows in _stacked(gather_rows(region.lines, region.rules)):
        header_rows = min(count_header_rows(rows), len(rows) - 1)
        head, body = rows[:header_rows], rows[header_rows:]
        columns = _columns(head, body)
        boxes = HeaderReader(columns, region.rules, hyphenation).read(head)
        body_rows = _join_wrapped([_place(row, columns) for row in body])
        _lift_centred_names(body_rows)
        for number, body_row in enumerate(_with_labels_first(body_rows), header_rows):
            boxes.extend(_boxes(body_row, number, hyphenation))
        yield boxes, header_rows


def _stacked(rows: list[Row]) -> Iterator[list[Row]]:
    """Cut where a row of words comes between rows of values: it heads the rows below."""
    start = 0
    for index in range(2, len(rows) - 1):
        row, above = rows[index], rows[index - 1]
        set_apart = row.ruled or row.baseline - above.baseline > 2 * row.size
        words_above_values = sum(
            not is_numeric(phrase.text)
            and any(is_numeric(p.text) and p.left < phrase.centre < p.right for p in above.phrases)
            for phrase in row.phrases
        )
        if (
            set_apart
            and index > start + 1
            and len(row.phrases) > 1
            and words_above_values
            and not row.has_values
            and any(below.has_values for below in rows[index + 1 : index + 4])
        ):
            yield rows[start:index]
            start = index
    if rows:
        yield rows[start:]


def _columns(head: list[Row], body: list[Row]) -> list[Column]:
    """The body's columns, but for one made by a value centred between two others."""
    columns = find_columns(body)
    # Names centred on several rows may each stand alone on a line, and make no column.
    outer = [p for row in head + body for p in row.phrases if p.right < columns[0].left]
    if len(outer) > 1 and any(0 in columns_under(p, columns) for r in head for p in r.phrases):
        columns.insert(0, Column(min(p.left for p in outer), max(p.right for p in outer)))
    headed = {c for row in head for p in row.phrases for c in columns_of(p, columns)}
    return [
        column
        for index, column in enumerate(columns)
        if index in headed or index == 0 or not head or column.phrases > len(body) // 5
    ]


def _place(row: Row, columns: list[Column]) -> _BodyRow:
    placed = _BodyRow(row)
    for phrase in row.phrases:
        parts = part_at_columns(phrase, columns)
        if len(row.phrases) == 1 or not is_numeric(parts[-1].text):
            parts = [phrase]
        for part in parts:
            span = columns_of(part, columns)
            placed.cells.setdefault(span.start, []).append(part)
            placed.spans[span.start] = len(span)
    if len(row.phrases) == 1 and row.ruled and not is_numeric(row.phrases[0].text):
        placed.cells, placed.spans = {0: list(row.phrases)}, {0: len(columns)}
    return placed


def _join_wrapped(rows: list[_BodyRow]) -> list[_BodyRow]:
    """Give each line that is no row of its own to the row whose cells it goes on with."""
    numeric = 3 * sum(row.has_values for row in rows) >= len(rows)
    joined: list[_BodyRow] = []
    for index, row in enumerate(rows):
        below = rows[index + 1] if index + 1 < len(rows) else None
        if below and _is_between(row, below) and not (joined and _is_between(row, joined[-1])):
            below.absorb(row)
            below.row.ruled |= row.row.ruled
        elif joined and not row.row.ruled and _goes_on(row, joined[-1], numeric):
            joined[-1].absorb(row)
        else:
            joined.append(row)
    return joined


def _is_between(row: _BodyRow, other: _BodyRow) -> bool:
    """Whether a line is set half a row off, as a name centred on several rows is."""
    close = abs(row.row.baseline - other.row.baseline) < 0.9 * row.row.size
    return close and not row.has_values and len(row.cells) <= len(other.cells)


def _goes_on(row: _BodyRow, above: _BodyRow, numeric: bool) -> bool:
    if _is_between(row, above):
        return True
    texts = [phrase.text for phrase in row.row.phrases]
    if row.has_values and numeric:
        return 0 not in row.cells and all(text[0] in "(±[" for text in texts)
    if _PANEL.match(texts[0]) or (len(above.cells) == 1 and 0 not in row.cells):
        return False
    return 0 not in row.cells or texts[0][0].islower() or texts[0][0] == "("


def _lift_centred_names(rows: list[_BodyRow]) -> None:
    """Move a name that is centred on several rows to the first, whence the others inherit it."""
    edges = [0, *(index for index, row in enumerate(rows) if row.row.ruled), len(rows)]
    for start, stop in pairwise(edges):
        while start < stop and 0 not in rows[start].cells:
            named = next((row for row in rows[start:stop] if 0 in row.cells), None)
            if named is None or len(named.cells) == 1:
                break
            name = rows[start].cells[0] = named.cells.pop(0)
            last = 2 * name[0].baseline - rows[start].row.baseline + name[0].size / 2
            start += max(1, sum(row.row.baseline < last for row in rows[start:stop]))


def _with_labels_first(rows: list[_BodyRow]) -> list[_BodyRow]:
    """A label such as "(a) Dev set" may stand under the rows that it names."""
    labels = [
        index
        for index, row in enumerate(rows)
        if len(row.cells) == 1 and _PANEL.match(row.row.phrases[0].text)
    ]
    if labels[-1:] != [len(rows) - 1]:
        return rows
    return [row for a, b in pairwise([-1, *labels]) for row in (rows[b], *rows[a + 1 : b])]


def _boxes(row: _BodyRow, number: int, hyphenation: Hyphenation) -> Iterator[Box]:
    for column, lines in row.cells.items():
        lines.sort(key=lambda line: (round(line.baseline / 3), line.left))
        lead = next((run for run in lines[0].runs if run.text[-1].isalnum()), lines[0].runs[0])
        yield Box(
            text=hyphenation.join(line.text for line in lines),
            row=number,
            column=column,
            columns=row.spans.get(column, 1),
            bold=lead.font.bold or lines[0].font.bold,
        )
