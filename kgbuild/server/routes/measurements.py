"""Measurements across papers."""

import math

from fastapi import APIRouter

from kgbuild.analysis.find import find_measurements
from kgbuild.server.context import TheCatalog
from kgbuild.server.paging import Page, Paging

router = APIRouter(tags=["Measurements"])


@router.get("/measurements")
def list_measurements(
    catalog: TheCatalog,
    window: Paging,
    entity: str = "",
    property: str = "",
    low: float | None = None,
    high: float | None = None,
    unit: str | None = None,
) -> Page[dict[str, object]]:
    """The rows of `kgbuild find`: by words of the entity and property, and by value in a unit."""
    between = (-math.inf if low is None else low, math.inf if high is None else high)
    rows = find_measurements(
        catalog,
        entity=entity,
        property=property,
        between=None if low is None and high is None else between,
        unit=unit,
        limit=window.limit + 1,
        offset=window.offset,
    )
    return window.page(rows, None)
