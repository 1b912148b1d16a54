"""What `sparql` and `cypher` share: where the query and its parameters come from."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TextIO

import click

from kgbuild.indexes.rows import Rows

from .options import Command, format_option, graph_option
from .output import print_rows


def _pairs(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    if not all(name and equals for name, equals, _ in pairs):
        raise click.BadParameter("write it as NAME=VALUE.")
    return {name.removeprefix("$"): value for name, _, value in pairs}


def query_options(command: Command) -> Command:
    options = [
        click.argument("query", required=False),
        click.option(
            "-f",
            "--file",
            type=click.File(encoding="utf-8-sig"),
            help="Read the query from a file, or with - from standard input.",
        ),
        click.option(
            "--named", metavar="NAME", help="Run a ready-made query; an unknown name lists them."
        ),
        click.option(
            "--param",
            "parameters",
            metavar="NAME=VALUE",
            multiple=True,
            callback=_pairs,
            help="Give $NAME a value, which is JSON or else text. May be repeated.",
        ),
        format_option(),
        graph_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def chosen_query(
    language: Literal["sparql", "cypher"],
    query: str | None,
    file: TextIO | None,
    named: str | None,
    parameters: dict[str, str],
) -> tuple[str, dict[str, Any]]:
    """The query's text, and the values of its parameters."""
    if sum(source is not None for source in (query, file, named)) != 1:
        raise click.UsageError("Give one of QUERY, -f FILE and --named NAME.")
    if named is not None:
        from kgbuild.mapping.queries import named_query

        chosen = named_query(named)
        return getattr(chosen, language), chosen.bind(parameters)
    text = _read(file) if file else query or ""
    return text, {name: _value(value) for name, value in parameters.items()}


@contextmanager
def interruptible() -> Iterator[None]:
    """Ctrl-C ends the process at once: Python would wait for the engine, and no index minds."""
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def print_answer(rows: Rows, output_format: str) -> None:
    """In a table or CSV, a node, relationship, path or map is a cell of JSON."""
    if output_format != "json":
        rows = Rows(rows.columns, (map(_cell, row.values()) for row in rows))
    print_rows(rows, rows.columns, output_format)


def _cell(value: object) -> object:
    if isinstance(value, list):
        return [_cell(item) for item in value]
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value


def _read(file: TextIO) -> str:
    try:
        return file.read()
    except UnicodeDecodeError:
        raise click.ClickException(f"{file.name} is not UTF-8. Save it as UTF-8.") from None


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
