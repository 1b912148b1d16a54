"""Which papers and facts an export holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from kgbuild.exports.errors import ExportError
from kgbuild.exports.orkg.rules import is_orkg_id
from kgbuild.linked import Fact, LinkedPaper, Review, Statement
from kgbuild.linking import accepted_only
from kgbuild.mapping.mapper import map_entity, map_paper
from kgbuild.mapping.names import DEFAULT_BASE_IRI, DEFAULT_RESEARCH_FIELD, check_base_iri
from kgbuild.mapping.parts import Part
from kgbuild.stores.catalog import Catalog

AnyFact = TypeVar("AnyFact", bound=Fact)


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportOptions:
    papers: tuple[str, ...] = ()  # File names, DOIs, IDs or parts of titles; none means all.
    min_confidence: float = 0.0
    accepted_only: bool = False
    evidence: bool = True
    base_iri: str | None = None  # None means the graph's own.
    research_field: str | None = None
    orkg_ids: Path | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise ExportError(f"The least confidence is from 0 to 1, not {self.min_confidence}.")
        if self.research_field is not None and not is_orkg_id(self.research_field):
            raise ExportError(
                f"A research field is given by its ORKG ID, such as R133, "
                f"not as {self.research_field!r}."
            )
        if self.base_iri is not None:
            check_base_iri(self.base_iri)


class Selection:
    """The chosen papers in the order of their IDs, loaded one at a time."""

    def __init__(self, catalog: Catalog, options: ExportOptions) -> None:
        self.catalog = catalog
        self.options = options
        self.base_iri = options.base_iri or catalog.base_iri or DEFAULT_BASE_IRI
        self.research_field = options.research_field or DEFAULT_RESEARCH_FIELD
        chosen = {catalog.find_paper(name).id for name in options.papers}
        self.paper_ids = sorted(chosen) or catalog.paper_ids()

    def papers(self) -> Iterator[LinkedPaper]:
        for paper in map(self.catalog.paper, self.paper_ids):
            if self.options.accepted_only:
                paper = accepted_only(paper)
            elif self.options.min_confidence:
                paper = _confident(paper, self.options.min_confidence)
            yield paper if self.options.evidence else _without_evidence(paper)

    def parts(self) -> Iterator[Part]:
        """The papers and then their entities. No node comes twice, and no edge dangles."""
        seen: set[str] = set()
        entities: set[str] = set()
        for paper in self.papers():
            part = map_paper(paper, self.research_field)
            yield replace(part, shared=tuple(node for node in part.shared if node.id not in seen))
            seen.update(node.id for node in part.shared)
            entities.update(entity.id for entity in paper.entities)
        for entity in filter(None, map(self.catalog.entity, sorted(entities))):
            matches = {match.id for match in self.catalog.close_matches(entity.id)}
            yield map_entity(entity.id, entity.label, entity.kind, matches & entities)


def _confident(paper: LinkedPaper, least: float) -> LinkedPaper:
    """What the user reviewed is certain, whatever the model thought of it."""

    def passes(fact: Fact) -> bool:
        return fact.confidence >= least or fact.review is not Review.UNREVIEWED

    needed = _leading_to_reviewed(paper.statements)
    statements: list[Statement] = []
    reached: set[tuple[str, str]] = set()
    for statement in paper.statements:
        hangs = statement.subject is None or (statement.unit, statement.subject) in reached
        if hangs and (passes(statement) or statement.id in needed):
            statements.append(statement)
            reached.add((statement.unit, statement.object))
    cut = replace(
        paper,
        statements=tuple(statements),
        measurements=tuple(filter(passes, paper.measurements)),
        results=tuple(filter(passes, paper.results)),
    )
    lost = _entities_in_facts(paper) - _entities_in_facts(cut)
    return replace(cut, entities=tuple(e for e in paper.entities if e.id not in lost))


def _leading_to_reviewed(statements: Sequence[Statement]) -> set[str]:
    """The IDs of the reviewed statements and of all their ancestors."""
    needed: set[str] = set()
    subjects: set[tuple[str, str | None]] = set()
    for statement in reversed(statements):
        is_ancestor = (statement.unit, statement.object) in subjects
        if is_ancestor or statement.review is not Review.UNREVIEWED:
            needed.add(statement.id)
            subjects.add((statement.unit, statement.subject))
    return needed


def _entities_in_facts(paper: LinkedPaper) -> set[str | None]:
    terms = {s.object for s in paper.statements} | {m.term for m in paper.measurements}
    named = {entity for term in paper.terms if term.id in terms for entity in term.entities}
    return named | {e for r in paper.results for e in (r.dataset, r.metric, r.model)}


def _without_evidence(paper: LinkedPaper) -> LinkedPaper:
    def bare(facts: tuple[AnyFact, ...]) -> tuple[AnyFact, ...]:
        return tuple(replace(fact, evidence=None) for fact in facts)

    return replace(
        paper,
        statements=bare(paper.statements),
        measurements=bare(paper.measurements),
        results=bare(paper.results),
    )
