"""The one mapper: linked papers and shared entities to nodes and edges."""

from collections.abc import Iterable

from kgbuild.linked import Fact, LinkedMeasurement, LinkedPaper, Result, Review, Statement
from kgbuild.mapping.names import (
    DEFAULT_RESEARCH_FIELD,
    HAS_RESEARCH_PROBLEM,
    HAS_SOURCE_CODE,
    ORKG_PREDICATES,
    RESEARCH_FIELDS,
    digest,
    predicate_id,
    predicate_words,
)
from kgbuild.mapping.parts import Edge, EdgeType, Label, Node, Part, Value, node
from kgbuild.record import EntityKind, InformationUnit

# Raise it whenever the same paper gives other nodes, edges or triples: indexes then rebuild.
MAPPER_VERSION = 1


def map_paper(paper: LinkedPaper, research_field: str = DEFAULT_RESEARCH_FIELD) -> Part:
    """Everything that a paper says. Its edges also point to the nodes of `map_entity`."""
    mapper = _PaperMapper(paper)
    mapper.add_paper(research_field)
    mapper.add_contribution()
    for statement in paper.statements:
        mapper.add_statement(statement)
    for result in paper.results:
        mapper.add_result(result)
    for measurement in paper.measurements:
        mapper.add_measurement(measurement)
    return Part(tuple(mapper.nodes.values()), tuple(mapper.edges), tuple(mapper.shared.values()))


def map_entity(
    entity_id: str, label: str, kind: EntityKind, close_matches: Iterable[str] = ()
) -> Part:
    """A shared entity, under the one label that all its papers use."""
    return Part(
        (node(entity_id, Label.ENTITY, Label[kind.name], label=label),),
        tuple(Edge(entity_id, EdgeType.CLOSE_MATCH, other) for other in sorted(set(close_matches))),
    )


def states_problem(statement: Statement) -> bool:
    return statement.subject is None and statement.unit is InformationUnit.RESEARCH_PROBLEM


def states_code(statement: Statement) -> bool:
    return statement.subject is None and statement.unit is InformationUnit.CODE


class _PaperMapper:
    def __init__(self, paper: LinkedPaper) -> None:
        self.paper = paper
        self.terms = {term.id: term for term in paper.terms}
        self.contribution = f"{paper.id}-contribution"
        self.nodes: dict[str, Node] = {}
        self.shared: dict[str, Node] = {}
        self.edges: dict[Edge, None] = {}  # An ordered set.

    def add(self, node_id: str, label: Label, /, **properties: Value | None) -> str:
        self.nodes.setdefault(node_id, node(node_id, label, **properties))
        return node_id

    def share(self, node_id: str, label: Label, /, **properties: Value | None) -> str:
        self.shared.setdefault(node_id, node(node_id, label, **properties))
        return node_id

    def link(self, source: str, kind: EdgeType, target: str, predicate: str | None = None) -> None:
        self.edges[Edge(source, kind, target, predicate)] = None

    def add_paper(self, research_field: str) -> None:
        paper, metadata = self.paper, self.paper.metadata
        self.add(
            paper.id,
            Label.PAPER,
            title=metadata.title,
            file=paper.file,
            doi=metadata.doi,
            arxiv_id=metadata.arxiv_id,
            arxiv_version=metadata.arxiv_version,
            year=metadata.year,
            authors=list(metadata.authors),
            edited_fields=sorted(paper.edited_metadata),
        )
        self.link(paper.id, EdgeType.HAS_CONTRIBUTION, self.contribution)
        field = self.share(
            f"field-{research_field}",
            Label.RESEARCH_FIELD,
            label=RESEARCH_FIELDS.get(research_field, research_field),
            orkg_id=research_field,
        )
        self.link(paper.id, EdgeType.IN_FIELD, field)
        if metadata.venue:
            venue = self.share(f"venue-{digest(metadata.venue)}", Label.VENUE, label=metadata.venue)
            self.link(paper.id, EdgeType.PUBLISHED_IN, venue)
        for entity in paper.entities:
            self.link(paper.id, EdgeType.MENTIONS, entity.id)

    def add_contribution(self) -> None:
        code = {self.terms[s.object].label for s in self.paper.statements if states_code(s)}
        self.add(self.contribution, Label.CONTRIBUTION, label="Contribution", code=sorted(code))
        extraction = self.add(f"{self.paper.id}-extraction", Label.EXTRACTION)
        self.link(self.contribution, EdgeType.GENERATED_BY, extraction)
        for name, version in sorted(self.paper.versions.items()):
            software_id = f"software-{digest(name, version)}"
            self.share(software_id, Label.SOFTWARE, label=name, version=version)
            self.link(extraction, EdgeType.RAN, software_id)

    def add_statement(self, statement: Statement) -> None:
        term = self.terms[statement.object]
        if states_problem(statement):
            self.link(self.contribution, EdgeType.HAS_PROBLEM, term.entities[0])
            self._reify(statement, self.contribution, HAS_RESEARCH_PROBLEM)
            self.link(statement.id, EdgeType.HAS_OBJECT, term.entities[0])
        elif states_code(statement):
            self._reify(statement, self.contribution, HAS_SOURCE_CODE, url=term.label)
        else:
            subject, words = self._subject(statement), predicate_words(statement.predicate)
            self.link(subject, EdgeType.STATES, self._term(term.id), words)
            self._reify(statement, subject, words)
            self.link(statement.id, EdgeType.HAS_OBJECT, term.id)
            if words not in ORKG_PREDICATES:
                self.share(predicate_id(words), Label.PREDICATE, label=words)

    def add_result(self, result: Result) -> None:
        # A quoted baseline gets a benchmark apart, or ORKG's queries would credit this paper.
        key = digest(self.paper.id, result.dataset, result.split, result.is_own)
        benchmark = self.add(f"benchmark-{key}", Label.BENCHMARK, split=result.split)
        holds = EdgeType.HAS_BENCHMARK if result.is_own else EdgeType.QUOTES_BENCHMARK
        self.link(self.contribution, holds, benchmark)
        self.link(benchmark, EdgeType.HAS_DATASET, result.dataset)
        self.link(benchmark, EdgeType.HAS_RESULT, result.id)
        self._fact(result, Label.RESULT, score=float(result.score))
        self.link(result.id, EdgeType.HAS_METRIC, result.metric)
        if result.model:
            self.link(result.id, EdgeType.ACHIEVED_BY, result.model)
            if result.is_own:
                self.link(self.contribution, EdgeType.HAS_MODEL, result.model)

    def add_measurement(self, measurement: LinkedMeasurement) -> None:
        quantity = measurement.quantity
        numbers = ("value", "low", "high", "uncertainty", "si_value", "si_low", "si_high")
        self._fact(
            measurement,
            Label.MEASUREMENT,
            text=measurement.text,
            property=measurement.property,
            **{name: _float(getattr(quantity, name)) for name in numbers},
            unit=quantity.unit,
            qudt_unit=quantity.qudt_unit,
            si_unit=quantity.si_unit,
            is_difference=quantity.is_difference or None,
            modifiers=sorted(set(measurement.modifiers)),
            qualifiers=sorted(set(measurement.qualifiers)),
        )
        if measurement.term:
            self.link(self._term(measurement.term), EdgeType.HAS_MEASUREMENT, measurement.id)
            for entity in self.terms[measurement.term].entities:
                self.link(measurement.id, EdgeType.MEASURES, entity)

    def _subject(self, statement: Statement) -> str:
        if statement.subject:
            return self._term(statement.subject)
        unit = statement.unit
        unit_id = self.add(f"{self.paper.id}-{unit}", Label.INFORMATION_UNIT, label=unit.label)
        self.link(self.contribution, EdgeType.HAS, unit_id)
        return unit_id

    def _term(self, term_id: str) -> str:
        term = self.terms[term_id]
        for entity in term.entities:
            self.link(term_id, EdgeType.NAMES, entity)
        return self.add(term_id, Label.TERM, label=term.label)

    def _reify(
        self, statement: Statement, subject: str, predicate: str, url: str | None = None
    ) -> None:
        unit = statement.unit.value
        self._fact(statement, Label.STATEMENT, predicate=predicate, url=url, information_unit=unit)
        self.link(statement.id, EdgeType.HAS_SUBJECT, subject)

    def _fact(self, fact: Fact, label: Label, /, **properties: Value | None) -> None:
        review = None if fact.review is Review.UNREVIEWED else fact.review.value
        self.add(fact.id, label, **properties, confidence=float(fact.confidence), review=review)
        self.link(fact.id, EdgeType.REPORTED_IN, self.paper.id)
        if evidence := fact.evidence:
            # One node for all the facts of a sentence or cell.
            start, end = evidence.span.start, evidence.span.end
            evidence_id = self.add(
                f"{self.paper.id}-evidence-{start}-{end}",
                Label.EVIDENCE,
                text=evidence.text,
                start=start,
                end=end,
                page=evidence.page,
                context=evidence.context,
            )
            self.link(evidence_id, EdgeType.QUOTED_FROM, self.paper.id)
            self.link(evidence_id, EdgeType.SUPPORTS, fact.id)


def _float(number: float | None) -> float | None:
    """A Python caller may pass 32 for 32.0, and the stores would tell them apart."""
    return None if number is None else float(number)
