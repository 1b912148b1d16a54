"""`kgbuild review`: the user's corrections."""

from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option
from .output import plain, print_rows

if TYPE_CHECKING:
    from kgbuild.analysis.review import Reviewer
    from kgbuild.graph import Graph
    from kgbuild.stores.corrections import StoredCorrection


def _reviewer(graph: "Graph") -> "Reviewer":
    from kgbuild.analysis.review import Reviewer

    return Reviewer(graph.directory)


def _confirm(*stored: "StoredCorrection") -> None:
    for number, correction in stored:
        click.echo(plain(f"Correction {number}: {correction.summary}"))


def _values(
    context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs:
        field, equals, text = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} has no '='. Quote a value that holds spaces.")
        if field in values:
            raise click.BadParameter(f"{field!r} is given twice.")
        values[field] = text
    return values


_facts_argument = click.argument("facts", metavar="ID...", nargs=-1, required=True)
_values_argument = click.argument(
    "values", metavar="FIELD=VALUE...", nargs=-1, required=True, callback=_values
)


@click.group()
def review() -> None:
    """Correct facts, entities and metadata. Corrections outlive every ingest."""


@review.command()
@_facts_argument
@graph_option
def accept(facts: tuple[str, ...], graph: "Graph") -> None:
    """Mark facts as checked, for --accepted-only."""
    _confirm(*_reviewer(graph).accept(facts))


@review.command()
@_facts_argument
@graph_option
def reject(facts: tuple[str, ...], graph: "Graph") -> None:
    """Take facts out of the graph."""
    _confirm(*_reviewer(graph).reject(facts))


@review.command()
@click.argument("target", metavar="ID|PAPER")
@_values_argument
@graph_option
def edit(target: str, values: dict[str, str], graph: "Graph") -> None:
    """Change a fact, or a paper's metadata. An empty value clears its field.

    \b
    statement    subject, predicate, object
    measurement  quantity, entity, property
    result       dataset, split, metric, score, model, own (yes or no)
    paper        title, authors (separated by ;), year, doi, venue
    """
    from kgbuild.linking.fields import METADATA_FIELDS

    reviewer = _reviewer(graph)
    with graph.catalog() as catalog:
        is_paper = not catalog.paper_of(target) and not values.keys().isdisjoint(METADATA_FIELDS)
    _confirm(reviewer.edit_metadata(target, values) if is_paper else reviewer.edit(target, values))


@review.command()
@click.argument("paper")
@click.argument("kind", type=click.Choice(["statement", "measurement", "result"]))
@_values_argument
@click.option("--quote", help="Words of the sentence or cell that states it; kept as evidence.")
@graph_option
def add(paper: str, kind: str, values: dict[str, str], quote: str | None, graph: "Graph") -> None:
    """Add a fact that was missed. The fields in brackets are optional.

    \b
    statement    unit, object [subject, predicate]
    measurement  quantity [entity, property]
    result       dataset, metric, score [split, model, own]
    """
    from kgbuild.linking.corrections import FactKind

    stored, fact_id = _reviewer(graph).add(paper, FactKind(kind), values, quote)
    _confirm(stored)
    click.echo(f"Its ID is {fact_id}.")


@review.command()
@click.argument("entity")
@click.argument("into")
@graph_option
def merge(entity: str, into: str, graph: "Graph") -> None:
    """Make ENTITY another name of INTO, in every paper.

    Each is an ID, a name, or a kind and a name such as dataset:SQuAD.
    """
    _confirm(_reviewer(graph).merge(entity, into))


@review.command()
@click.argument("entity")
@click.argument("paper")
@click.option("--as", "name", help="What it is instead. It then meets others of that name.")
@graph_option
def split(entity: str, paper: str, name: str | None, graph: "Graph") -> None:
    """Say that PAPER means another thing by ENTITY than other papers do."""
    _confirm(_reviewer(graph).split(entity, paper, name))


@review.command()
@click.argument("number", type=int, required=False)
@graph_option
def undo(number: int | None, graph: "Graph") -> None:
    """Take back the latest correction, or the one with this NUMBER."""
    number, correction = _reviewer(graph).undo(number)
    click.echo(plain(f"Undid correction {number}: {correction.summary}"))


@review.command("list")
@format_option()
@graph_option
def list_corrections(output_format: str, graph: "Graph") -> None:
    """List the corrections, oldest first."""
    rows = [
        {"number": number, "action": correction.action, "summary": correction.summary}
        for number, correction in _reviewer(graph).corrections()
    ]
    print_rows(rows, ["number", "action", "summary"], output_format, "There are no corrections.")
