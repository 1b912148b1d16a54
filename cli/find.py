from typing import TYPE_CHECKING

import click

from .options import format_option, graph_option
from .output import print_rows

if TYPE_CHECKING:
    from kgbuild.graph import Graph

_TOO_WIDE_FOR_A_TABLE = {"title", "uncertainty", "is_difference", "confidence"}


@click.command()
@click.option("--entity", default="", help="Words in the name of the measured thing.")
@click.option(
    "--property", "property_", default="", help="Words in the property, or what the unit measures."
)
@click.option(
    "--between",
    type=(float, float),
    metavar="LOW HIGH",
    help="Values in --unit; without one, counts and bare numbers. A range need only overlap.",
)
@click.option("--unit", help="Show what converts to this unit, such as K, degC, mg/L or %.")
@graph_option
@format_option()
def find(
    entity: str,
    property_: str,
    between: tuple[float, float] | None,
    unit: str | None,
    graph: "Graph",
    output_format: str,
) -> None:
    """Find measurements, in whatever unit a paper wrote them.

    \b
    kgbuild find --property temperature --between 300 400 --unit K
    """
    from kgbuild.analysis.find import COLUMNS, IntervalError, find_measurements
    from kgbuild.quantities import UnknownUnitError

    try:
        with graph.catalog() as catalog:
            rows = find_measurements(
                catalog, entity=entity, property=property_, between=between, unit=unit
            )
    except (IntervalError, UnknownUnitError) as error:
        raise click.UsageError(str(error)) from error
    hidden = _TOO_WIDE_FOR_A_TABLE if output_format == "table" else set()
    columns = [column for column in COLUMNS if column not in hidden]
    print_rows(rows, columns, output_format, empty=f"No measurements match.{_hint(between, unit)}")


def _hint(between: tuple[float, float] | None, unit: str | None) -> str:
    if unit in {"C", "F"}:
        return f" For degrees, write --unit deg{unit}."
    return " To compare values that have a unit, add --unit." if between and not unit else ""
