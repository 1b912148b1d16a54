"""`kgbuild sparql`"""

from typing import TYPE_CHECKING, Any

import click

from .querying import chosen_query, interruptible, print_answer, query_options

if TYPE_CHECKING:
    from kgbuild.graph import Graph


@click.command()
@query_options
def sparql(graph: "Graph", output_format: str, **source: Any) -> None:
    """Query the graph in SPARQL.

    Queries are read-only, and the usual prefixes need no declaring.

    \b
    kgbuild sparql 'SELECT ?title { ?paper a orkgc:Paper; rdfs:label ?title }'
    """
    query, parameters = chosen_query("sparql", **source)
    with interruptible():
        rows = graph.sparql(query, parameters)
    print_answer(rows, output_format)
