"""`kgbuild cypher`"""

from typing import TYPE_CHECKING, Any

import click

from .querying import chosen_query, interruptible, print_answer, query_options

if TYPE_CHECKING:
    from kgbuild.graph import Graph


@click.command()
@query_options
@click.option("--neo4j", is_flag=True, help="Ask the server that `kgbuild neo4j sync` fills.")
def cypher(graph: "Graph", output_format: str, neo4j: bool, **source: Any) -> None:
    """Query the graph in Cypher.

    Queries are read-only, and need no server.

    \b
    kgbuild cypher 'MATCH (paper:Paper) RETURN paper.title AS title'
    """
    query, parameters = chosen_query("cypher", **source)
    with interruptible():
        rows = graph.cypher(query, parameters, neo4j=neo4j)
    print_answer(rows, output_format)
