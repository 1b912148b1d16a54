"""`kgbuild neo4j`"""

from typing import TYPE_CHECKING

import click

from .options import graph_option
from .output import counted

if TYPE_CHECKING:
    from kgbuild.graph import Graph


@click.group()
def neo4j() -> None:
    """Keep a copy of the graph on a Neo4j server."""


@neo4j.command()
@graph_option
def sync(graph: "Graph") -> None:
    """Send what has changed, and take away what was removed or rejected.

    The server is named by NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE. Nodes
    that this graph did not write are left alone.
    """
    report = graph.sync_neo4j()
    if report.written or report.deleted:
        click.echo(f"Wrote {counted(report.written, 'node')} and deleted {report.deleted:,}.")
    else:
        click.echo("Neo4j is up to date; nothing was written.")
