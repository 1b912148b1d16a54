"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from kgbuild.graph import Graph

Command = TypeVar("Command", bound=Callable[..., Any])


def _graph(context: click.Context, parameter: click.Parameter, directory: Path) -> "Graph":
    from kgbuild.graph import Graph

    return Graph(directory)


# Not checked here: a path that cannot be read is reported, and stops no other.
paths_argument = click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path)
)
graph_option = click.option(
    "--graph",
    type=click.Path(file_okay=False, path_type=Path),
    default="kgbuild-graph",
    envvar="KGBUILD_GRAPH",
    show_default=True,
    show_envvar=True,
    callback=_graph,
    help="The graph's folder.",
)
models_option = click.option(
    "--models",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own trained models, in place of the shipped ones.",
)
device_option = click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"]),
    default="cpu",
    show_default=True,
    help="Where the models run.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    help="Worker processes.  [default: what fits in 3 GB]",
)


def format_option(*more_formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["table", "csv", "json", *more_formats]),
        default="table",
        show_default=True,
        help="How rows are printed.",
    )
