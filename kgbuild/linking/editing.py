"""Writes the user's values into facts, and makes the facts that the user adds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from kgbuild.linked import LinkedMeasurement, Result, Review, Statement, Term
from kgbuild.linking.corrections import Addition, FactKind
from kgbuild.linking.fields import read_own, read_quantities, read_score, read_unit
from kgbuild.linking.identifiers import Identifiers, fingerprint_of, without_layout
from kgbuild.linking.statements import FIXED_PREDICATES, HAS
from kgbuild.linking.workspace import Workspace
from kgbuild.paper import Paper, Span
from kgbuild.quantity import Quantity
from kgbuild.record import EntityKind, InformationUnit

Values = Mapping[str, str]


class Editor:
    def __init__(self, workspace: Workspace, statements: Sequence[Statement]) -> None:
        self._workspace = workspace
        self._entities = workspace.entities
        self._statements = list(statements)

    def add(self, addition: Addition) -> Statement | LinkedMeasurement | Result:
        """Edits a blank fact."""
        values = addition.values
        identifier = added_id(self._workspace.ids, addition)
        quoted = find_quote(self._workspace.paper, addition.quote) if addition.quote else None
        evidence = self._workspace.evidence(quoted) if quoted else None
        fact: Statement | LinkedMeasurement | Result
        match addition.kind:
            case FactKind.STATEMENT:
                unit = read_unit(values["unit"])
                fact = Statement(
                    id=identifier,
                    evidence=evidence,
                    confidence=1.0,
                    unit=unit,
                    subject=None,
                    predicate=FIXED_PREDICATES.get(unit, HAS),
                    object=self._workspace.term(values["object"], fingerprint_of(identifier)),
                )
                fact = self.statement(fact, values)
                self._statements.append(fact)
            case FactKind.MEASUREMENT:
                fact = LinkedMeasurement(
                    id=identifier, evidence=evidence, confidence=1.0, text="", quantity=Quantity()
                )
                fact = self.measurement(fact, values)
            case FactKind.RESULT:
                fact = Result(
                    id=identifier,
                    evidence=evidence,
                    confidence=1.0,
                    dataset="",
                    split=None,
                    metric="",
                    model=None,
                    score=0.0,
                    is_own=True,
                )
                fact = self.result(fact, values)
        return replace(fact, review=Review.ADDED)

    def statement(self, statement: Statement, values: Values) -> Statement:
        if label := values.get("object"):
            # The term keeps its ID, and so its children.
            if statement.unit is InformationUnit.RESEARCH_PROBLEM:
                entity: str | None = self._entities.named(EntityKind.PROBLEM, label)
            else:
                entity = self._entities.known(label)
            self._workspace.terms[statement.object] = Term(
                id=statement.object, label=label, entities=(entity,) if entity else ()
            )
        if "subject" in values:
            statement = replace(statement, subject=self._subject(statement, values["subject"]))
        return replace(statement, predicate=values.get("predicate") or statement.predicate)

    def measurement(self, measurement: LinkedMeasurement, values: Values) -> LinkedMeasurement:
        if text := values.get("quantity"):
            quantity = next(iter(read_quantities(text)), Quantity())
            measurement = replace(measurement, text=text, quantity=quantity, modifiers=())
        if "entity" in values:
            label, term = values["entity"], None
            if label:
                place = fingerprint_of(measurement.id)
                term = self._workspace.term(label, place, [self._entities.measured(label)])
            measurement = replace(measurement, term=term)
        return replace(measurement, property=values.get("property", measurement.property) or None)

    def result(self, result: Result, values: Values) -> Result:
        def entity(field: str, kind: EntityKind) -> str | None:
            return self._entities.named(kind, values[field]) if values.get(field) else None

        return replace(
            result,
            dataset=entity("dataset", EntityKind.DATASET) or result.dataset,
            split=values.get("split", result.split) or None,
            metric=entity("metric", EntityKind.METRIC) or result.metric,
            model=entity("model", EntityKind.METHOD) if "model" in values else result.model,
            score=read_score(values["score"]) if "score" in values else result.score,
            is_own=read_own(values["own"]) if "own" in values else result.is_own,
        )

    def _subject(self, statement: Statement, label: str) -> str | None:
        """The unit's term with this label, from the same sentence if it has one, or a new term."""
        if not label:
            return None
        parents = [
            other
            for other in self._statements
            if other.unit is statement.unit
            and other.object != statement.object
            and without_layout(self._workspace.terms[other.object].label) == without_layout(label)
        ]
        if parents:
            return max(parents, key=lambda other: _sentence(other) == _sentence(statement)).object
        return self._workspace.term(label, statement.unit, [self._entities.known(label)])


def _sentence(statement: Statement) -> str | None:
    return statement.evidence.text if statement.evidence else None


def added_id(ids: Identifiers, addition: Addition) -> str:
    return ids.of(addition.kind[0], "added", *chain(*sorted(addition.values.items())))


def find_quote(paper: Paper, quote: str) -> Span | None:
    """The first sentence or cell that holds the quoted words."""
    wanted = without_layout(quote)
    cells = [cell.span for table in paper.tables for cell in table.cells]
    places = (*paper.sentences, *cells)
    return next((span for span in places if wanted in without_layout(span.of(paper.text))), None)
