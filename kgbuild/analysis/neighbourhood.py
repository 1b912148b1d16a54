"""What lies around an entity: the papers that name it, and what else those share."""

import math
from collections import defaultdict
from dataclasses import dataclass

from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import PaperSummary, SharedEntity

# As many as one picture shows legibly.
_MOST_PAPERS = 10
_MOST_ENTITIES = 12


@dataclass(frozen=True, slots=True)
class Naming:
    paper: PaperSummary
    mentions: int


@dataclass(frozen=True, slots=True)
class Neighbour:
    entity: SharedEntity
    papers: list[str]  # The IDs of the neighbourhood's papers that name it.


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    papers: list[Naming]
    entities: list[Neighbour]


def namings(catalog: Catalog, entity_id: str, limit: int, offset: int = 0) -> list[Naming]:
    """The papers that name an entity most often come first."""
    counts = sorted(catalog.papers_of(entity_id).items(), key=lambda count: -count[1])
    return [Naming(catalog.summary(paper), n) for paper, n in counts[offset : offset + limit]]


def neighbourhood(catalog: Catalog, entity_id: str) -> Neighbourhood:
    """A neighbour ranks by how many of the papers name it, and how few others do."""
    papers = namings(catalog, entity_id, _MOST_PAPERS)
    named_by: defaultdict[SharedEntity, list[str]] = defaultdict(list)
    for naming in papers:
        for entity in catalog.entities_of(naming.paper.id):
            if entity.id != entity_id:
                named_by[entity].append(naming.paper.id)

    def weight(entity: SharedEntity) -> tuple[bool, float]:
        return entity.papers > 1, len(named_by[entity]) / math.sqrt(entity.papers)

    chief = sorted(named_by, key=weight, reverse=True)[:_MOST_ENTITIES]
    return Neighbourhood(papers, [Neighbour(entity, named_by[entity]) for entity in chief])
