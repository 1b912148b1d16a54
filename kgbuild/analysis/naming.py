"""Entities and facts in the user's words."""

from difflib import get_close_matches

from kgbuild.linked import Fact, LinkedMeasurement, LinkedPaper, Result, Statement
from kgbuild.linking import entity_key
from kgbuild.record import EntityKind, InformationUnit
from kgbuild.stores.catalog import AmbiguousError, Catalog, NotFoundError
from kgbuild.stores.rows import PaperSummary, SharedEntity

_MOST_CANDIDATES = 2000


def find_entity(catalog: Catalog, name: str, paper: PaperSummary | None = None) -> SharedEntity:
    """The entity with this ID or name, which may start with its kind, as in "dataset:SQuAD"."""
    prefix, _, rest = name.partition(":")
    kinds = [kind for kind in EntityKind if kind == prefix]
    wanted = (rest if kinds else name).strip()
    kinds = kinds or list(EntityKind)
    labelled = [entity for entity in catalog.entities(wanted) if entity.label == wanted]
    keyed = [catalog.entity_with_key(entity_key(kind, wanted)) for kind in kinds]
    found = {
        entity.id: entity
        for entity in (catalog.entity(wanted), *labelled, *keyed)
        if entity
        and entity.kind in kinds
        and (paper is None or paper.id in catalog.papers_of(entity.id))
    }
    if len(found) > 1:
        lines = [f"\n  {e.id}  {e.kind}  {e.label}  (papers: {e.papers})" for e in found.values()]
        raise AmbiguousError(f"{len(found)} entities fit {name!r}. Name one by ID:{''.join(lines)}")
    if not found:
        where = f" in {paper.file}" if paper else ""
        others = catalog.entities_of(paper.id) if paper else similar_entities(catalog, wanted)
        raise NotFoundError(f"No entity{where} is called {name!r}.{nearest(wanted, others)}")
    return found.popitem()[1]


def similar_entities(
    catalog: Catalog, name: str, kind: EntityKind | None = None
) -> list[SharedEntity]:
    """The commonest entities that have the start of one of the words of `name`."""
    starts = [word[:3] for word in name.split()[:5]]
    return [
        entity for start in starts for entity in catalog.entities(start, kind, _MOST_CANDIDATES)
    ]


def nearest(name: str, entities: list[SharedEntity]) -> str:
    """A sentence that suggests the labels most like `name`, or nothing."""
    labels = {entity.label.casefold(): entity.label for entity in entities}
    near = get_close_matches(name.casefold(), labels, cutoff=0.5)
    return f" The nearest: {'; '.join(labels[label] for label in near)}." if near else ""


def named_in(paper: LinkedPaper, *units: InformationUnit) -> dict[str, str]:
    """The entities that some units name, each with the first statement that does."""
    terms = {term.id: term for term in paper.terms}
    return {
        entity: statement.id
        for statement in reversed(paper.statements)
        if statement.unit in units
        for entity in terms[statement.object].entities
    }


def labels_of(paper: LinkedPaper) -> dict[str | None, str]:
    """The labels of a paper's terms and entities by ID, with an empty one for None."""
    labels: dict[str | None, str] = {term.id: term.label for term in paper.terms}
    labels.update((entity.id, entity.label) for entity in paper.entities)
    return {None: "", **labels}


def describe(paper: LinkedPaper, fact: Fact) -> str:
    labels = labels_of(paper)
    if isinstance(fact, Statement):
        parts = [labels[fact.subject] or fact.unit.label, fact.predicate, labels[fact.object]]
    elif isinstance(fact, LinkedMeasurement):
        parts = [labels[fact.term], fact.property or "", fact.text]
    else:
        assert isinstance(fact, Result)
        names = [labels[fact.model], labels[fact.dataset], fact.split or "", labels[fact.metric]]
        parts = [*names, f"{fact.score:.12g}"]
    return f"({' | '.join(filter(None, parts))})"
