"""The things that papers share."""

from dataclasses import dataclass

from fastapi import APIRouter

from kgbuild.analysis.neighbourhood import Naming, Neighbourhood, namings, neighbourhood
from kgbuild.analysis.series import Series, measurement_series
from kgbuild.record import EntityKind
from kgbuild.server.context import TheCatalog
from kgbuild.server.paging import Page, Paging
from kgbuild.stores.catalog import Catalog, NotFoundError
from kgbuild.stores.rows import SharedEntity

router = APIRouter(prefix="/entities", tags=["Entities"])


@dataclass(frozen=True, slots=True)
class EntityDetail(SharedEntity):
    close_matches: list[SharedEntity]


@router.get("")
def list_entities(
    catalog: TheCatalog, window: Paging, search: str = "", kind: EntityKind | None = None
) -> Page[SharedEntity]:
    """Entities, with the most widely shared first."""
    entities = catalog.entities(search, kind, window.limit, window.offset)
    return window.page(entities, catalog.count_entities(search, kind))


@router.get("/{entity_id}")
def get_entity(entity_id: str, catalog: TheCatalog) -> EntityDetail:
    """An entity, and those whose names are close to its own."""
    found, matches = _entity(catalog, entity_id), catalog.close_matches(entity_id)
    return EntityDetail(found.id, found.key, found.kind, found.label, found.papers, matches)


@router.get("/{entity_id}/papers")
def list_entity_papers(entity_id: str, catalog: TheCatalog, window: Paging) -> Page[Naming]:
    """The papers that name an entity, those that do so most often first."""
    total = _entity(catalog, entity_id).papers
    return window.page(namings(catalog, entity_id, window.limit, window.offset), total)


@router.get("/{entity_id}/neighbourhood")
def get_neighbourhood(entity_id: str, catalog: TheCatalog) -> Neighbourhood:
    """An entity's chief papers, and what else those have in common."""
    return neighbourhood(catalog, _entity(catalog, entity_id).id)


@router.get("/{entity_id}/series")
def list_series(entity_id: str, catalog: TheCatalog, unit: str | None = None) -> list[Series]:
    """An entity's measurements in comparable groups, each in `unit` or in its commonest one."""
    return measurement_series(catalog, _entity(catalog, entity_id).id, unit)


def _entity(catalog: Catalog, entity_id: str) -> SharedEntity:
    if entity := catalog.entity(entity_id):
        return entity
    raise NotFoundError(f"No entity has the ID {entity_id}; it may have been merged into another.")
