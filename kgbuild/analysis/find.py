"""Measurements by what they measure and by their value, in whatever unit a paper wrote them."""

import math

from kgbuild.errors import KgbuildError
from kgbuild.quantities import convert, si_interval
from kgbuild.quantity import Quantity
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import MeasurementRow

COLUMNS = (
    "file",
    "title",
    "entity",
    "property",
    "quantity",
    "value",
    "low",
    "high",
    "uncertainty",
    "unit",
    "is_difference",
    "confidence",
    "page",
    "evidence",
    "id",
)


class IntervalError(KgbuildError):
    """An interval that no value can lie in."""


def find_measurements(
    catalog: Catalog,
    *,
    entity: str = "",
    property: str = "",
    between: tuple[float, float] | None = None,
    unit: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[dict[str, object]]:
    """Rows of `COLUMNS`. A range or a bound lies `between` two values if it overlaps them.

    With a `unit`, only what converts to it is found, and is shown in it. Without one, `between`
    applies to what has no SI value, such as counts, since 300 K and 300 mg have nothing in common.
    """
    if not unit and not between:
        page = catalog.measurements(entity, property, limit=limit, offset=offset)
        return [_row(found, found.measurement.quantity) for found in page]
    low, high = between or (-math.inf, math.inf)
    if not low <= high:
        raise IntervalError(f"no value lies between {low:g} and {high:g}; give the lower one first")
    # The catalog files what has no SI value under an empty unit, by its written value.
    si_unit, si_low, si_high = (unit and si_interval(low, high, unit)) or ("", low, high)
    rows = []
    for found in catalog.measurements(entity, property, si_unit=si_unit, low=si_low, high=si_high):
        written = found.measurement.quantity
        quantity = convert(written, unit) if unit else written
        if quantity and (not between or _overlaps(quantity, low, high)):
            rows.append(_row(found, quantity))
    return rows[offset:][:limit]


def _overlaps(quantity: Quantity, low: float, high: float) -> bool:
    if quantity.value is not None:
        return low <= quantity.value <= high
    starts_low_enough = quantity.low is None or quantity.low <= high
    return starts_low_enough and (quantity.high is None or quantity.high >= low)


def _row(found: MeasurementRow, quantity: Quantity) -> dict[str, object]:
    measurement, evidence = found.measurement, found.measurement.evidence
    return {
        "file": found.paper.file,
        "title": found.paper.title,
        "entity": found.entity,
        "property": measurement.property,
        "quantity": measurement.text,
        "value": quantity.value,
        "low": quantity.low,
        "high": quantity.high,
        "uncertainty": quantity.uncertainty,
        "unit": quantity.unit,
        "is_difference": quantity.is_difference,
        "confidence": measurement.confidence,
        "page": evidence.page if evidence else None,
        "evidence": evidence.text if evidence else None,
        "id": measurement.id,
    }
