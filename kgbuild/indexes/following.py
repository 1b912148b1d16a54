"""Brings a store up to the catalog's revision, in proportion to what has changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from kgbuild.indexes.ledger import Item, Ledger, Stamp, Writes
from kgbuild.mapping.mapper import MAPPER_VERSION, map_entity, map_paper
from kgbuild.mapping.names import DEFAULT_BASE_IRI
from kgbuild.mapping.parts import Part
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import Revision

T = TypeVar("T")


class Writer(Protocol[T]):
    """The side of a store that takes changes."""

    batch_size: int

    def render(self, part: Part) -> list[Item[T]]: ...

    def write(self, writes: Writes[T]) -> None:
        """Whatever these items refer to is among them, or was written before."""

    def delete(self, keys: list[str]) -> None: ...


@dataclass(frozen=True, slots=True)
class SyncReport:
    """How many nodes were written, each with its relationships, and how many deleted."""

    written: int
    deleted: int


def stamp_of(catalog: Catalog) -> Stamp:
    return Stamp(
        revision=str(catalog.revision),
        mapper_version=MAPPER_VERSION,
        base_iri=catalog.base_iri or DEFAULT_BASE_IRI,
    )


def is_mapped_alike(stamp: Stamp, catalog: Catalog) -> bool:
    wanted = stamp_of(catalog)
    return (stamp.mapper_version, stamp.base_iri) == (wanted.mapper_version, wanted.base_iri)


def is_current(stamp: Stamp | None, catalog: Catalog) -> bool:
    """A store may be ahead, when another process followed an ingest since `catalog` was opened."""
    reflected, wanted = _reflected(stamp, catalog), catalog.revision
    return (
        reflected is not None
        and reflected.epoch == wanted.epoch
        and reflected.number >= wanted.number
    )


def follow(catalog: Catalog, ledger: Ledger, writer: Writer[T]) -> SyncReport:
    """Write what differs, delete what is gone, and leave it to the caller to stamp the ledger."""
    written = deleted = 0
    for writes in _batches(catalog, ledger, writer):
        if writes.items:
            writer.write(writes)
            written += len(writes.items)
    for keys in ledger.take_orphans(writer.batch_size):
        writer.delete(keys)
        deleted += len(keys)
    return SyncReport(written, deleted)


def _batches(catalog: Catalog, ledger: Ledger, writer: Writer[T]) -> Iterator[Writes[T]]:
    entity_ids, paper_ids = _changed(catalog, ledger)
    # Papers refer to entities, and entities to each other: so these go first, and together.
    writes: Writes[T] = Writes([], set())
    for entity_id in sorted(entity_ids):
        ledger.enter(entity_id, writer.render(_entity_part(catalog, entity_id)), writes)
    for paper_id in sorted(paper_ids):
        if len(writes.items) >= writer.batch_size:
            yield writes
            writes = Writes([], set())
        ledger.enter(paper_id, writer.render(_paper_part(catalog, paper_id)), writes)
    yield writes


def _changed(catalog: Catalog, ledger: Ledger) -> tuple[Iterable[str], Iterable[str]]:
    """The IDs of the entities and of the papers to look at: all, if the log cannot tell."""
    changes = catalog.changes_since(_reflected(ledger.stamp, catalog))
    if changes is not None:
        return changes.entities, changes.papers
    ledger.release_all()
    return (entity.id for entity in catalog.all_entities()), catalog.paper_ids()


def _reflected(stamp: Stamp | None, catalog: Catalog) -> Revision | None:
    return Revision.parse(stamp.revision) if stamp and is_mapped_alike(stamp, catalog) else None


def _entity_part(catalog: Catalog, entity_id: str) -> Part:
    entity = catalog.entity(entity_id)
    if entity is None:
        return Part(())
    matches = [match.id for match in catalog.close_matches(entity_id)]
    return map_entity(entity.id, entity.label, entity.kind, matches)


def _paper_part(catalog: Catalog, paper_id: str) -> Part:
    return map_paper(catalog.paper(paper_id)) if catalog.has_paper(paper_id) else Part(())
