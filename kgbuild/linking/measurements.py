"""Parses the quantities of a paper's prose, and hangs each on the term that it measures."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.linked import LinkedMeasurement, Statement
from kgbuild.linking.identifiers import without_layout
from kgbuild.linking.workspace import Workspace
from kgbuild.paper import Span
from kgbuild.quantities import candidates, parse_quantity
from kgbuild.quantity import Quantity
from kgbuild.record import InformationUnit, Measurement, Record

_SETUP = frozenset([InformationUnit.EXPERIMENTAL_SETUP, InformationUnit.HYPERPARAMETERS])
# A predicate may hold the property: "word vectors, with dimension, 300".
_PROPERTY = re.compile(
    r"(?:\b(?!(?:an?|the|of|with|has|have)\b)[\w-]+ )?"
    r"\b(?:size|rate|dimension|dimensionality|length|width|probability)\b"
)
# A pronoun, or no letter at all.
_NAMES_NOTHING = re.compile(
    r"[Ii]ts?|[Ww]e|[Oo]urs?|[Tt]h(?:ey|em|eir|is|at|ese|ose)|[Ww]hich|[\W\d]+"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Object:
    """Where a statement's object stands."""

    span: Span
    statement: Statement
    value: Span | None  # The quantity that it is, as in "batch size, of, 32".


class ProseMeasurements:
    """The tagger's measurements, and the numbers that only a triple holds."""

    def __init__(self, workspace: Workspace, record: Record, statements: Sequence[Statement]):
        self._workspace = workspace
        self._objects: defaultdict[Span, list[_Object]] = defaultdict(list)  # By sentence.
        self._locate(record, statements)
        # By measurement: the statement that says the same, and so shares its corrections.
        self.twins: dict[str, Statement] = {}
        found = [*record.measurements, *self._untagged(record.measurements)]
        found.sort(key=lambda measurement: measurement.quantity)
        linked = {item.id: item for measurement in found for item in self._link(measurement)}
        self.measurements = list(linked.values())
        # Only now are the measured things known, which terms elsewhere may name too.
        for term in list(workspace.terms.values()):
            if not term.entities:
                workspace.add_entity(term.id, workspace.entities.known(term.label))

    def _locate(self, record: Record, statements: Sequence[Statement]) -> None:
        by_object = {statement.object: statement for statement in reversed(statements)}
        for triple in record.triples:
            span = triple.object.span
            if span is None or triple.unit is InformationUnit.RESEARCH_PROBLEM:
                continue
            if statement := by_object.pop(self._workspace.term_at(span, triple.object.label), None):
                value = self._value_at(span)
                self._objects[triple.sentence].append(
                    _Object(span=span, statement=statement, value=value)
                )

    def _value_at(self, span: Span) -> Span | None:
        """The quantity that a phrase is, give or take a word such as the last of "20 epochs"."""
        phrase = span.of(self._workspace.text)
        if not any(map(str.isdigit, phrase)):
            return None
        found = candidates(phrase)
        if len(found) != 1 or phrase[: found[0].start].strip("( "):
            return None
        rest = phrase[found[0].end :]
        is_whole_word = not rest or rest[0] in " )"
        return found[0].shifted(span.start) if is_whole_word and len(rest.split()) <= 1 else None

    def _untagged(self, tagged: Sequence[Measurement]) -> list[Measurement]:
        taken: defaultdict[Span, list[Span]] = defaultdict(list)
        for measurement in tagged:
            taken[measurement.sentence].append(measurement.quantity)
        return [
            Measurement(
                quantity=item.value, sentence=sentence, confidence=item.statement.confidence
            )
            for sentence, objects in self._objects.items()
            for item in objects
            if item.value
            and item.statement.unit in _SETUP
            and sentence.contains(item.value)
            and not any(item.value.overlaps(span) for span in taken[sentence])
        ]

    def _link(self, measurement: Measurement) -> list[LinkedMeasurement]:
        workspace, sentence = self._workspace, measurement.sentence
        objects = self._objects.get(sentence, [])
        twin = next((o for o in objects if o.value and o.span.overlaps(measurement.quantity)), None)
        place = without_layout(workspace.place_of(measurement.quantity))
        parts = (measurement.quantity, measurement.entity, measurement.property)
        quantities = parse_quantity(
            sentence.of(workspace.text), measurement.quantity.shifted(-sentence.start)
        )
        # That there are "two models" says nothing of a thing that papers could share.
        is_count = not any(quantity.unit for quantity in quantities) and not (
            measurement.property and any(map(str.isdigit, workspace.words(measurement.quantity)))
        )
        term = self._term(measurement, [item for item in objects if not item.value], twin, is_count)
        linked = [
            LinkedMeasurement(
                id=workspace.ids.of(
                    "m", place, *parsed_content(quantity), quantities[:index].count(quantity)
                ),
                evidence=workspace.evidence(sentence, parts),
                confidence=measurement.confidence,
                text=workspace.words(measurement.quantity),
                quantity=quantity,
                modifiers=measurement.modifiers,
                term=term,
                property=self._property(measurement, twin),
                qualifiers=tuple(map(workspace.words, measurement.qualifiers)),
            )
            for index, quantity in enumerate(quantities)
        ]
        if twin and len(linked) == 1:
            self.twins[linked[0].id] = twin.statement
        return linked

    def _property(self, measurement: Measurement, twin: _Object | None) -> str | None:
        if measurement.property:
            return self._workspace.words(measurement.property)
        in_predicate = twin and _PROPERTY.search(twin.statement.predicate)
        return in_predicate[0] if in_predicate else None

    def _term(
        self,
        measurement: Measurement,
        objects: Sequence[_Object],
        twin: _Object | None,
        is_count: bool,
    ) -> str | None:
        workspace, span = self._workspace, measurement.entity
        if span and _NAMES_NOTHING.fullmatch(workspace.words(span)):
            span = None
        entity = (
            workspace.entities.measured(workspace.words(span)) if span and not is_count else None
        )
        # In "the yield of aspirin was 85%" a triple's subject is only the property.
        is_of_named_thing = entity and measurement.property
        if (
            twin
            and twin.statement.subject
            and (twin.statement.unit in _SETUP or not is_of_named_thing)
        ):
            subject = workspace.terms[twin.statement.subject]
            if twin.statement.unit in _SETUP and not subject.entities:
                workspace.add_entity(subject.id, workspace.entities.measured(subject.label))
            return subject.id
        if span is None:
            term = _overlapping(objects, measurement.property)
            return term or _overlapping([twin] if twin else objects, measurement.quantity)
        term = _overlapping(objects, span) or workspace.term_at(span)
        workspace.add_entity(term, entity)
        return term


def parsed_content(quantity: Quantity) -> tuple[object, ...]:
    """What tells a measurement from the others at its place."""
    numbers = (quantity.value, quantity.low, quantity.high)
    return *(None if n is None else float(n) for n in numbers), without_layout(quantity.unit or "")


def _overlapping(objects: Sequence[_Object], span: Span | None) -> str | None:
    """The term that shares the most text with a span."""
    if span is None:
        return None
    overlaps = {
        item.statement.object: min(item.span.end, span.end) - max(item.span.start, span.start)
        for item in objects
        if item.span.overlaps(span)
    }
    return max(overlaps, key=overlaps.__getitem__, default=None)
