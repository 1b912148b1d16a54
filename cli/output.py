"""Printing: results to stdout, everything else to stderr. A paper's text stays text."""

import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from kgbuild.tabular import cell_text, to_csv

if TYPE_CHECKING:
    from rich.console import Console

# Controls, and the marks that reverse the direction of what follows.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNWRAPPED = 100_000
_MOST_DRAWN_ROWS = 500


def plain(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _CONTROL.sub(" ", text)


def warn(text: str) -> None:
    click.echo(plain(text), err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console() -> "Console":
    """Lines are wrapped for a terminal, and left whole for a pipe or a file."""
    from rich.console import Console

    width = None if sys.stdout.isatty() else _UNWRAPPED
    return Console(markup=False, emoji=False, highlight=False, width=width)


def print_rows(
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str],
    output_format: str,
    empty: str = "No rows.",
) -> None:
    """Prints `columns` of each row. If there are no rows, `empty` goes to stderr."""
    table = [[row.get(column) for column in columns] for row in rows]
    if not table:
        warn(empty)
    if output_format == "json":
        objects = [dict(zip(columns, map(_json_value, row), strict=True)) for row in table]
        click.echo(json.dumps(objects, indent=2, ensure_ascii=False, default=str))
    elif output_format == "csv":
        text = to_csv(columns, table)
        if sys.stdout.isatty():
            text = "".join(f"{plain(line)}\n" for line in text.splitlines())
        click.echo(text.encode(errors="replace"), nl=False)
    elif table:
        _print_table(columns, table)


def _json_value(value: object) -> object:
    # JSON has no infinity and no NaN.
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _print_table(columns: Sequence[str], rows: list[list[object]]) -> None:
    headers = [plain(column) for column in columns]
    cells = [[plain(_shown(value)) for value in row] for row in rows]
    numeric = [
        all(isinstance(value, int | float | None) for value in column)
        for column in zip(*rows, strict=True)
    ]
    # rich takes a millisecond a row, and only a terminal needs its wrapping.
    is_drawn = sys.stdout.isatty() and len(rows) <= _MOST_DRAWN_ROWS
    (_print_wrapped if is_drawn else _print_aligned)(headers, cells, numeric)


def _print_wrapped(headers: list[str], cells: list[list[str]], numeric: list[bool]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for header, is_numeric in zip(headers, numeric, strict=True):
        # A number or an ID that is cut or wrapped would be misread.
        table.add_column(
            header,
            justify="right" if is_numeric else "left",
            no_wrap=is_numeric or header == "id",
            overflow="fold",
        )
    for row in cells:
        table.add_row(*row)
    console().print(table)


def _print_aligned(headers: list[str], cells: list[list[str]], numeric: list[bool]) -> None:
    from rich.cells import cell_len

    columns = []
    for texts, to_the_right in zip(zip(headers, *cells, strict=True), numeric, strict=True):
        lengths = [len(text) if text.isascii() else cell_len(text) for text in texts]
        width, pad = max(lengths), str.rjust if to_the_right else str.ljust
        header, *body = (
            pad(text, width + len(text) - length)
            for text, length in zip(texts, lengths, strict=True)
        )
        columns.append([header, "─" * width, *body])
    click.echo("\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True)))


def _shown(value: object) -> str:
    # Twelve digits hide the noise of binary fractions, and nothing that a paper prints.
    return f"{value:.12g}" if isinstance(value, float) else cell_text(value)
