"""`kgbuild remove`"""

from typing import TYPE_CHECKING

import click

from .options import graph_option
from .output import plain

if TYPE_CHECKING:
    from kgbuild import Graph


@click.command()
@click.argument("paper")
@graph_option
def remove(paper: str, graph: "Graph") -> None:
    """Take a paper out of the graph until it is ingested again.

    PAPER is a file name, DOI, identifier or unambiguous part of a title. Its files are not
    touched, and your corrections to it are kept.
    """
    removed = graph.remove(paper)
    click.echo(plain(f"Removed {removed.file}" + (f": {removed.title}" if removed.title else "")))
