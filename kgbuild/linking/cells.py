"""A numeric table cell whose header names a unit is a measurement."""

from collections.abc import Iterator
from functools import lru_cache

from kgbuild.linked import LinkedMeasurement
from kgbuild.linking.identifiers import without_layout
from kgbuild.linking.measurements import parsed_content
from kgbuild.linking.workspace import Workspace
from kgbuild.paper import Cell, Table
from kgbuild.quantities import header_unit, parse_cell

# No model gives one, and the reader may have misplaced a header.
_CONFIDENCE = 0.9
_unit_of = lru_cache(maxsize=4096)(header_unit)


def link_cells(workspace: Workspace) -> Iterator[LinkedMeasurement]:
    for table in workspace.paper.tables:
        for cell in table.cells:
            yield from _measurements(workspace, table, cell)


def _measurements(workspace: Workspace, table: Table, cell: Cell) -> Iterator[LinkedMeasurement]:
    # The headers on the side that names the unit give the property; the others, the thing.
    properties, things = cell.column_headers, cell.row_headers
    if not any(map(_unit_of, properties)):
        properties, things = things, properties
    header = next(filter(_unit_of, reversed(properties)), None)
    if header is None:
        return
    text = workspace.words(cell.span)
    caption = workspace.words(table.caption) if table.caption else ""
    context = " | ".join(filter(None, (caption, *cell.row_headers, *cell.column_headers)))
    for quantity in parse_cell(text, header):
        if (quantity.value, quantity.low, quantity.high) == (None, None, None):
            continue
        yield LinkedMeasurement(
            id=workspace.ids.fresh("m", without_layout(context), *parsed_content(quantity)),
            evidence=workspace.evidence(cell.span, [cell.span], context),
            confidence=_CONFIDENCE,
            text=text,
            quantity=quantity,
            term=_term(workspace, caption, things),
            property=_without_unit(header),
            qualifiers=(*things[:-1], *(other for other in properties if other != header)),
        )


def _term(workspace: Workspace, caption: str, headers: tuple[str, ...]) -> str | None:
    if not headers:
        return None
    place = " | ".join((caption, *headers))
    return workspace.term(headers[-1], place, [workspace.entities.measured(headers[-1])])


def _without_unit(header: str) -> str | None:
    before, unit, after = header.rpartition(_unit_of(header) or "")
    if not unit:
        return header
    opening = max(before.rfind("("), before.rfind("["))
    is_open = opening > max(before.rfind(")"), before.rfind("]"))
    name = before[:opening] if is_open else before.removesuffix(" in ")
    return f"{name.rstrip(' ,/')} {after.lstrip(' )]')}".strip() or None
