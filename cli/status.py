"""`kgbuild status`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option, models_option
from .output import plain, print_rows, warn

if TYPE_CHECKING:
    from kgbuild import Graph, Problem


@click.command()
@click.option(
    "--problems",
    is_flag=True,
    help="List skipped files, papers without a contribution, and corrections that match nothing.",
)
@graph_option
@models_option
@format_option()
def status(problems: bool, graph: "Graph", models: Path | None, output_format: str) -> None:
    """Count what the graph holds, or list its problems."""
    found = graph.status(models=models)
    if problems:
        _print_problems(found.problems, output_format)
        return
    counts = asdict(found) | {"problems": len(found.problems)}
    if output_format != "table":
        print_rows([counts], list(counts), output_format)
        return
    for name, count in counts.items():
        click.echo(f"{name.replace('_', ' ').capitalize():<16}{count:>10,}")
    if found.outdated:
        warn("Another reader or other models made the outdated sources; `ingest` redoes them.")
    if found.problems:
        warn("`kgbuild status --problems` lists the problems.")


def _print_problems(problems: "tuple[Problem, ...]", output_format: str) -> None:
    if problems and output_format == "table":
        for problem in problems:
            click.echo(plain(problem.message))
    else:
        print_rows(
            map(asdict, problems), ["kind", "file", "message"], output_format, "No problems."
        )
