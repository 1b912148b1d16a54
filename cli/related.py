"""`kgbuild related`: the papers that have the most in common with one."""

from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option
from .output import print_rows

if TYPE_CHECKING:
    from kgbuild.graph import Graph

_REASONS_IN_A_TABLE = 5


@click.command()
@click.argument("paper")
@click.option(
    "--limit", type=click.IntRange(min=1), default=10, show_default=True, help="The most papers."
)
@format_option()
@graph_option
def related(paper: str, limit: int, output_format: str, graph: "Graph") -> None:
    """List the papers that share the rarest problems, data sets and methods with PAPER."""
    from kgbuild.analysis.related import related

    with graph.catalog() as catalog:
        found = catalog.find_paper(paper)
        others = related(catalog, found.id, limit)
    rows = [
        {
            "file": other.paper.file,
            "title": other.paper.title,
            "score": other.score,
            "shared": other.shared[: _REASONS_IN_A_TABLE if output_format == "table" else None],
        }
        for other in others
    ]
    empty = f"No other paper shares a problem, data set, method or material with {found.file}."
    print_rows(rows, ["file", "title", "score", "shared"], output_format, empty)
