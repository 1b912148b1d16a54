"""`kgbuild compare`: papers side by side."""

from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option
from .output import counted, print_rows, warn

if TYPE_CHECKING:
    from kgbuild.graph import Graph

_MOST_VALUES = 5


@click.command()
@click.argument("papers", metavar="[PAPER]...", nargs=-1)
@click.option("--problem", help="Compare the papers that state this research problem.")
@click.option(
    "--property", "properties", multiple=True, help="Keep the rows with these words. Repeatable."
)
@click.option("--all", "every_row", is_flag=True, help="Show every row and every value.")
@click.option("--accepted-only", is_flag=True, help="Use only facts that you have reviewed.")
@click.option("--ids", is_flag=True, help="Give each value's ID, for `show` and `review`.")
@click.option("--transpose", is_flag=True, help="Give each paper a row, not a column.")
@format_option("markdown", "latex")
@graph_option
def compare(
    papers: tuple[str, ...],
    problem: str | None,
    properties: tuple[str, ...],
    every_row: bool,
    accepted_only: bool,
    ids: bool,
    transpose: bool,
    output_format: str,
    graph: "Graph",
) -> None:
    """Set papers side by side, with like properties aligned and in one unit."""
    from kgbuild.analysis.compare import compare, papers_on
    from kgbuild.analysis.comparison import to_grid, to_latex, to_markdown

    if not papers and problem is None:
        raise click.UsageError("Name the papers to compare, or a --problem.")
    with graph.catalog() as catalog:
        paper_ids = [catalog.find_paper(paper).id for paper in papers]
        paper_ids += [] if problem is None else papers_on(catalog, problem)
        comparison = compare(
            catalog,
            paper_ids,
            accepted_only=accepted_only,
            every_row=every_row,
            properties=properties,
        )
    is_whole = every_row or output_format in ("csv", "json")
    grid = to_grid(
        comparison, ids=ids, transpose=transpose, most_values=None if is_whole else _MOST_VALUES
    )
    if output_format in ("markdown", "latex"):
        click.echo((to_markdown if output_format == "markdown" else to_latex)(grid), nl=False)
    else:
        columns = [str(heading) for heading in grid[0]]
        rows = [dict(zip(columns, row, strict=True)) for row in grid[1:]]
        print_rows(rows, columns, output_format, "Nothing is known of these papers.")
    if comparison.hidden_rows:
        warn(f"--all adds {counted(comparison.hidden_rows, 'row')} that only one paper fills.")
