"""From a grid of boxes, however it was read, to cells that know their headers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_NUMERIC = re.compile(
    r"[\s(\[<>≤≥~∼≈±+−–*†‡-]*(?:[.·]?\d(?![\d.]*-?[A-Za-z]{3})|$)|(?i:n/?[ads]\b)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Box:
    """A table's text at a row and column, which may span further ones."""

    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Headers:
    of_row: tuple[str, ...]
    of_column: tuple[str, ...]


def is_numeric(text: str) -> bool:
    """Whether a cell holds a value, or the dash that stands for a missing one."""
    return _NUMERIC.match(text) is not None


class Grid:
    """A table whose first `header_rows` rows head its columns."""

    def __init__(self, boxes: Sequence[Box], header_rows: int) -> None:
        rows: dict[int, list[Box]] = defaultdict(list)
        for box in sorted(boxes, key=lambda box: (box.row, box.column)):
            if box.text:
                rows[box.row].append(box)
        self.rows = list(rows.values())
        self._head = [box for row in self.rows for box in row if box.row < header_rows]
        self._body = [row for row in self.rows if row[0].row >= header_rows]
        self._width = max((box.column + box.columns for box in boxes), default=0)
        self._lowest = {box.column: box.text for box in self._head if box.columns == 1}
        self._balance = self._weigh_columns()
        self._stub_width = self._count_stub_columns()

    @property
    def stub_header(self) -> str:
        return " ".join(box.text for box in self._head if box.column < self._stub_width)

    def cells(self) -> Iterator[tuple[Box, Headers]]:
        of_column = [self._column_headers(column) for column in range(self._width)]
        further_stubs = self._further_stubs() if self._stub_width else set()
        group: tuple[str, ...] = ()
        stubs: list[Box] = []
        for row in self._body:
            if self._is_group(row):
                group, stubs = (row[0].text,) if re.search(r"\w", row[0].text) else group, []
                continue
            stubs = self._stubs(row, stubs)
            of_row = group + tuple(box.text for box in stubs)
            for box in row[sum(box.column < self._stub_width for box in row) :]:
                if box.column in further_stubs:
                    of_row = (*group, box.text)  # A long table, folded into two halves.
                else:
                    yield box, Headers(of_row, of_column[box.column])

    def _column_headers(self, column: int) -> tuple[str, ...]:
        return tuple(b.text for b in self._head if b.column <= column < b.column + b.columns)

    def _further_stubs(self) -> set[int]:
        """Columns of names at which a second table, set beside the first, begins."""
        return {
            column
            for column in range(max(2, self._stub_width), self._width - 1)
            if self._repeats_header(column, range(1))
            or (
                self._balance[column] < 0 < self._balance[column + 1]
                and self._repeats_header(column + 1, range(column))
            )
        }

    def _stubs(self, row: list[Box], above: list[Box]) -> list[Box]:
        """A row's own headers, after those that it inherits by a span or by leaving a blank."""
        own = [box for box in row if box.column < self._stub_width]
        first = own[0].column if own else self._stub_width
        kept = [box for box in above if box.column < first or box.row + box.rows > row[0].row]
        return sorted(kept + own, key=lambda box: box.column)

    def _is_group(self, row: list[Box]) -> bool:
        box = row[0]
        alone = len(row) == 1 and box.rows == 1 and self._width > 1
        return alone and (box.column == 0 or (box.columns > 1 and not is_numeric(box.text)))

    def _weigh_columns(self) -> list[int]:
        """For each column, by how many its values outnumber its words."""
        balance = [0] * self._width
        for row in self._body:
            for box in [] if self._is_group(row) else row:
                is_value = is_numeric(box.text) or not re.search(r"\w", box.text)
                balance[box.column] += 1 if is_value else -1
        return balance

    def _count_stub_columns(self) -> int:
        """The columns of words before the first column of values; one, if all are words."""
        measured = all(re.match(r"\d+\.\d", row[0].text) for row in self._body)
        if measured and any(self._repeats_header(c, range(1)) for c in range(1, self._width)):
            return 0
        first_values = next((c for c in range(1, self._width) if self._balance[c] > 0), 1)
        return min(first_values, self._width - 1)

    def _repeats_header(self, column: int, earlier: range) -> bool:
        return column in self._lowest and self._lowest[column] in map(self._lowest.get, earlier)
