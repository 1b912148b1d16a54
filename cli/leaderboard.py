from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option
from .output import print_rows

if TYPE_CHECKING:
    from kgbuild.graph import Graph

_TOO_WIDE_FOR_A_TABLE = {"title", "printed", "confidence", "context"}


@click.command()
@click.option("--dataset", default="", help="Words in the data set's name, or its ID.")
@click.option("--metric", default="", help="A metric, such as F1, accuracy or ROUGE.")
@click.option("--baselines", is_flag=True, help="Also list the scores that papers quote.")
@click.option("--accepted-only", is_flag=True, help="Only what you accepted, edited or added.")
@graph_option
@format_option()
def leaderboard(
    dataset: str,
    metric: str,
    baselines: bool,
    accepted_only: bool,
    graph: "Graph",
    output_format: str,
) -> None:
    """Rank the papers' own results within each data set, split and metric.

    \b
    kgbuild leaderboard --dataset HarborNews --metric F1
    """
    from kgbuild.analysis import leaderboard as analysis

    with graph.catalog() as catalog:
        rows = analysis.leaderboard(
            catalog,
            dataset=dataset,
            metric=metric,
            baselines=baselines,
            accepted_only=accepted_only,
        )
        hint = "" if rows else analysis.suggestion(catalog, dataset)
    hidden = set()
    if output_format == "table":
        hidden = _TOO_WIDE_FOR_A_TABLE | (set() if baselines else {"is_own"})
    columns = [column for column in analysis.COLUMNS if column not in hidden]
    print_rows(rows, columns, output_format, empty=_nothing(dataset, metric, accepted_only) + hint)


def _nothing(dataset: str, metric: str, accepted_only: bool) -> str:
    words = [
        "No accepted results" if accepted_only else "No results",
        dataset and f"on the data set {dataset!r}",
        metric and f"with the metric {metric!r}",
    ]
    return f"{' '.join(filter(None, words))} in this graph."
