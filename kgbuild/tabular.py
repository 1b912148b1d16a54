"""CSV that a spreadsheet opens safely: text stays text, and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?%?")


def cell_text(value: object) -> str:
    """A value as one cell: None is empty, and a list is joined by semicolons."""
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def csv_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = cell_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    output = io.StringIO()
    # The default line end makes the writer quote cells that hold either kind of line break.
    csv.writer(output).writerows(map(csv_cell, row) for row in (columns, *rows))
    return output.getvalue()
