"""`kgbuild show`"""

from typing import TYPE_CHECKING

import click

from .options import graph_option

if TYPE_CHECKING:
    from kgbuild import Graph


@click.command()
@click.argument("name", metavar="PAPER|ID")
@graph_option
def show(name: str, graph: "Graph") -> None:
    """Print a paper's facts, or one thing with its evidence.

    PAPER is a file name, DOI, identifier or unambiguous part of a title. ID is that of a
    statement, measurement, result, term or entity, or its IRI.
    """
    from .views import print_entity, print_paper, print_part

    identifier = name.strip().strip("<>").replace("#", "/").replace(":", "/").rpartition("/")[2]
    with graph.catalog() as catalog:
        if found := catalog.lookup(identifier):
            print_part(*found)
        elif entity := catalog.entity(identifier):
            print_entity(catalog, entity)
        else:
            paper_id = identifier if catalog.has_paper(identifier) else catalog.find_paper(name).id
            with graph.records() as records:
                files = [file for source in records.sources(paper_id) for file in source.names]
            print_paper(catalog.paper(paper_id), files)
