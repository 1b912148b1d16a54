"""An entity's measurements in groups that can share an axis."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from kgbuild.analysis.alignment import property_key
from kgbuild.quantities import UnknownUnitError, convert
from kgbuild.quantity import Quantity
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import MeasurementRow, PaperSummary


@dataclass(frozen=True, slots=True, kw_only=True)
class Point:
    id: str
    paper: PaperSummary
    property: str | None
    text: str  # As printed.
    quantity: Quantity  # In the series' unit.


@dataclass(frozen=True, slots=True, kw_only=True)
class Series:
    name: str  # The property, if all its points are of one.
    unit: str | None
    is_difference: bool
    points: list[Point]


def measurement_series(catalog: Catalog, entity_id: str, unit: str | None = None) -> list[Series]:
    """The longest first. With a `unit`, only what converts to it; else each in its commonest."""
    groups: defaultdict[object, list[MeasurementRow]] = defaultdict(list)
    for row in catalog.measurements(entity_id=entity_id):
        quantity = row.measurement.quantity
        has_number = (quantity.value, quantity.low, quantity.high) != (None, None, None)
        if has_number and (not unit or convert(quantity, unit)):
            groups[_axis(row)].append(row)
    series = [each for rows in groups.values() for each in _in_one_unit(rows, unit)]
    return sorted(series, key=lambda each: -len(each.points))


def _axis(row: MeasurementRow) -> object:
    """Any two lengths compare. Two bare numbers or shares do so only for one property."""
    quantity = row.measurement.quantity
    if quantity.si_unit not in (None, "dimensionless"):
        return quantity.si_unit, quantity.is_difference
    return quantity.unit, property_key(row.measurement.property or "")


def _in_one_unit(rows: list[MeasurementRow], unit: str | None) -> list[Series]:
    """What does not convert, as its unit is certain only in its own sentence, stands apart."""
    unit = unit or _commonest(row.measurement.quantity.unit for row in rows)
    points, others = [], []
    for row in rows:
        fact = row.measurement
        if quantity := _converted(fact.quantity, unit):
            points.append(
                Point(
                    id=fact.id,
                    paper=row.paper,
                    property=fact.property,
                    text=fact.text,
                    quantity=quantity,
                )
            )
        else:
            others.append(row)
    is_uniform = len({property_key(point.property or "") for point in points}) == 1
    series = Series(
        name=(is_uniform and _commonest(point.property for point in points)) or "",
        unit=unit,
        is_difference=points[0].quantity.is_difference,
        points=points,
    )
    return [series, *(_in_one_unit(others, None) if others else ())]


def _converted(quantity: Quantity, unit: str | None) -> Quantity | None:
    if quantity.unit == unit or not unit:
        return quantity
    with suppress(UnknownUnitError):
        return convert(quantity, unit)
    return None


def _commonest(texts: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, texts))
    return max(counts, key=counts.__getitem__, default=None)
