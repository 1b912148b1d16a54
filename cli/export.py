"""kgbuild export"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgbuild.mapping.names import DEFAULT_RESEARCH_FIELD, RESEARCH_FIELDS

from .options import graph_option
from .output import counted, warn

if TYPE_CHECKING:
    from kgbuild.exports import ExportReport
    from kgbuild.graph import Graph

_FORMATS = ("turtle", "ntriples", "jsonld", "graphml", "orkg-json", "orkg-csv")
_MOST_LISTED = 20


@click.command()
@click.argument("names", metavar="[PAPER]...", nargs=-1)
@graph_option
@click.option("--format", type=click.Choice(_FORMATS), default="turtle", show_default=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, allow_dash=True),
    help="The file to write; for orkg-json, the folder.  [default: stdout]",
)
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Leave out unreviewed facts below this confidence, and the statements under them.",
)
@click.option("--accepted-only", is_flag=True, help="Only facts you accepted, edited or added.")
@click.option("--evidence/--no-evidence", default=True, help="Quote each fact's sentence or cell.")
@click.option("--base-iri", help="The start of every IRI.  [default: the graph's own]")
@click.option(
    "--research-field",
    metavar="ID",
    help=f"The papers' research field in ORKG.  [default: {DEFAULT_RESEARCH_FIELD}]",
)
@click.option(
    "--orkg-ids",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV file (kind,label,orkg_id) of entities and predicates that ORKG already has.",
)
@click.option(
    "--unmapped",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the shared ones that have no ORKG ID here, to fill in for --orkg-ids.",
)
def export(
    graph: "Graph",
    names: tuple[str, ...],
    format: str,
    output: Path | None,
    unmapped: Path | None,
    **options: Any,
) -> None:
    """Write the graph, or the PAPERs named, as RDF, GraphML or an import for ORKG."""
    output = None if output == Path("-") else output
    for_orkg = format.startswith("orkg-")
    if format == "orkg-json" and output is None:
        raise click.UsageError("orkg-json writes one file a paper: name a folder with -o.")
    if not for_orkg and (options["orkg_ids"] or unmapped):
        raise click.UsageError("--orkg-ids and --unmapped go with orkg-json or orkg-csv.")
    if unmapped and unmapped.exists():
        raise click.UsageError(f"{unmapped} exists, and may hold IDs that you filled in.")

    report = graph.export(output, format, papers=names, **options)

    if output:
        warn(f"Wrote {counted(report.papers, 'paper')} to {output}.")
    if for_orkg and not options["research_field"]:
        field = f"{DEFAULT_RESEARCH_FIELD} ({RESEARCH_FIELDS[DEFAULT_RESEARCH_FIELD]})"
        warn(f"Warning: the research field is {field}. Name a closer one with --research-field.")
    _list_unmapped(report, unmapped)
    for file, reason in report.refused.items():
        warn(f"{file}: left out, as ORKG would refuse it: {reason}.")
    if report.refused:
        warn("Correct them with `kgbuild review edit`, and export again.")
        raise click.exceptions.Exit(1)


def _list_unmapped(report: "ExportReport", path: Path | None) -> None:
    from kgbuild.exports.destinations import output_file
    from kgbuild.exports.orkg.ids import unmapped_csv

    if report.unmapped:
        warn("Shared, but still unmapped, so ORKG would create them anew (see --orkg-ids):")
    for item in report.unmapped[:_MOST_LISTED]:
        warn(f"  {item.kind} {item.label!r}: {item.papers} papers")
    if (more := len(report.unmapped) - _MOST_LISTED) > 0:
        warn(f"  and {more:,} more; {path or '--unmapped FILE'} lists them all.")
    if path:
        with output_file(path) as stream:
            # The byte-order mark tells a spreadsheet that this is UTF-8.
            stream.write(unmapped_csv(report.unmapped).encode("utf-8-sig"))
