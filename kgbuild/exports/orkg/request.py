"""One paper as a request to ORKG's `POST /api/papers`."""

from decimal import Decimal
from typing import Any

from kgbuild.exports.orkg import names as orkg
from kgbuild.exports.orkg.ids import PREDICATE, PROPERTY, UNIT
from kgbuild.exports.orkg.names import Names
from kgbuild.exports.orkg.rules import as_label, is_absolute_uri
from kgbuild.linked import Fact, LinkedMeasurement, LinkedPaper, Result, Statement
from kgbuild.linking import name_key
from kgbuild.mapping.mapper import states_code, states_problem
from kgbuild.mapping.names import predicate_words
from kgbuild.paper import Metadata
from kgbuild.record import EntityKind

Json = dict[str, Any]

_BENCHMARK, _QUANTITY, _QUANTITY_VALUE, _QUANTITY_KIND = "C14022", "C23007", "C23008", "C20041"
_CLASSES: dict[str, list[str]] = {
    EntityKind.PROBLEM: ["Problem"],
    EntityKind.DATASET: ["BENCHMARK_DATASET"],
    EntityKind.METHOD: ["Model"],
    EntityKind.METRIC: [_QUANTITY_KIND],
    PROPERTY: [_QUANTITY_KIND],
}


def paper_request(paper: LinkedPaper, research_field: str, names: Names) -> Json:
    request = metadata_request(paper.metadata, research_field)
    contents = _Contents(paper, names)
    for statement in paper.statements:
        contents.add_statement(statement)
    for result in paper.results:
        if result.is_own:  # ORKG would credit a quoted baseline to this paper.
            contents.add_result(result)
    for measurement in paper.measurements:
        contents.add_measurement(measurement)
    if "statements" in contents.contribution:
        request["contents"] = {**contents.things, "contributions": [contents.contribution]}
    return request


def metadata_request(metadata: Metadata, research_field: str) -> Json:
    publication = {
        "published_year": metadata.year,
        "published_in": as_label(metadata.venue or ""),
        "url": metadata.arxiv_id and f"https://arxiv.org/abs/{metadata.arxiv_id}",
    }
    return {
        "title": as_label(metadata.title or ""),
        "research_fields": [research_field],
        "identifiers": {"doi": [metadata.doi]} if metadata.doi else {},
        "publication_info": {key: value for key, value in publication.items() if value},
        "authors": [{"name": as_label(author)} for author in metadata.authors],
        "observatories": [],
        "organizations": [],
        "extraction_method": "AUTOMATIC",
    }


def decimal(number: float) -> str:
    """Every digit of the number and no exponent, which `xsd:decimal` forbids."""
    return format(Decimal(repr(number)), "f")


class _Contents:
    """A subject is the JSON object of its first mention, which holds its nested statements."""

    def __init__(self, paper: LinkedPaper, names: Names) -> None:
        self.names = names
        self.terms = {term.id: term for term in paper.terms}
        self.described = {s.subject for s in paper.statements} | {
            measurement.term for measurement in paper.measurements
        }
        self.contribution: Json = {"label": "Contribution 1"}
        self.things: dict[str, Json] = {"resources": {}, "literals": {}, "predicates": {}}
        self.temporary_ids: dict[tuple[str, object], str] = {}
        self.subjects: dict[str, Json] = {}

    def add_statement(self, statement: Statement) -> None:
        term = self.terms[statement.object]
        if states_problem(statement):
            _state(self.contribution, orkg.PROBLEM, self._entity(term.entities[0]))
        elif states_code(statement):
            data_type = "xsd:anyURI" if is_absolute_uri(term.label) else "xsd:string"
            _state(self.contribution, orkg.CODE, self._literal(term.label, data_type))
        else:
            subject, predicate = self._subject(statement), self._predicate(statement.predicate)
            if entity := self._entity_standing_for(term.id):
                _state(subject, predicate, self._entity(entity))
            else:
                self._quote(self._hang(subject, predicate, term.id), statement)

    def add_result(self, result: Result) -> None:
        dataset, metric = (self.names.entities[e].label for e in (result.dataset, result.metric))
        label = f"Benchmark {dataset}" + (f" ({result.split})" if result.split else "")
        benchmark_id = self._resource((result.dataset, result.split), label, _BENCHMARK)
        benchmark = _state(self.contribution, orkg.BENCHMARK, benchmark_id)
        _state(benchmark, orkg.DATASET, self._entity(result.dataset))
        score = decimal(result.score)
        quantity_id = self._resource(result.id, f"{metric}: {score}", _QUANTITY)
        quantity = _state(benchmark, orkg.EVALUATION, quantity_id)
        _state(quantity, orkg.QUANTITY_KIND, self._entity(result.metric))
        self._number(self._value(quantity, score), orkg.NUMERIC_VALUE, result.score)
        if result.model:
            for subject in (self.contribution, quantity):
                _state(subject, orkg.MODEL, self._entity(result.model))
        self._quote(quantity, result)

    def add_measurement(self, measurement: LinkedMeasurement) -> None:
        owner = self._term(measurement.term) if measurement.term else self.contribution
        label = ": ".join(filter(None, (measurement.property, measurement.text)))
        quantity_id = self._resource(measurement.id, label, _QUANTITY)
        quantity = _state(owner, self._predicate("measurement"), quantity_id)
        if measurement.property:
            kind = self._shared(PROPERTY, predicate_words(measurement.property))
            _state(quantity, orkg.QUANTITY_KIND, kind)
        value, parsed = self._value(quantity, measurement.text), measurement.quantity
        if parsed.value is not None:
            self._number(value, orkg.NUMERIC_VALUE, parsed.value)
        for words, number in (
            ("lower bound", parsed.low),
            ("upper bound", parsed.high),
            ("uncertainty", parsed.uncertainty),
        ):
            if number is not None:
                self._number(value, self._predicate(words), number)
        if parsed.unit:
            _state(value, orkg.HAS_UNIT, self._shared(UNIT, parsed.unit))
        for qualifier in measurement.qualifiers:
            _state(quantity, self._predicate("qualifier"), self._literal(qualifier))
        self._quote(quantity, measurement)

    def _subject(self, statement: Statement) -> Json:
        if statement.subject:
            return self._term(statement.subject)
        unit = statement.unit
        predicate = orkg.UNIT_PREDICATES.get(unit, orkg.HAS)
        return _state(self.contribution, predicate, self._resource(unit, unit.label))

    def _term(self, term_id: str) -> Json:
        """A term that no statement leads to hangs on the contribution."""
        if term_id in self.subjects:
            return self.subjects[term_id]
        return self._hang(self.contribution, self._predicate("mentions"), term_id)

    def _hang(self, subject: Json, predicate: str, term_id: str) -> Json:
        term = self.terms[term_id]
        mention = _state(subject, predicate, self._resource(term_id, term.label))
        first = self.subjects.setdefault(term_id, mention)
        for entity in (self.names.entities[entity_id] for entity_id in term.entities):
            if existing := self.names.mapped(entity.kind, entity.label):
                _state(first, self._predicate("mentions"), existing)
        return first

    def _entity_standing_for(self, term_id: str) -> str | None:
        """A term that is just a name. One with statements stays apart from what others share."""
        term = self.terms[term_id]
        if term_id in self.described or len(term.entities) != 1:
            return None
        entity = self.names.entities[term.entities[0]]
        return entity.id if name_key(term.label) == name_key(entity.label) else None

    def _value(self, quantity: Json, label: str) -> Json:
        value_id = self._resource(("value", quantity["id"]), label, _QUANTITY_VALUE)
        return _state(quantity, orkg.QUANTITY_VALUE, value_id)

    def _number(self, subject: Json, predicate: str, number: float) -> None:
        _state(subject, predicate, self._literal(decimal(number), "xsd:decimal", subject["id"]))

    def _quote(self, subject: Json, fact: Fact) -> None:
        if fact.evidence:
            text = " — ".join(filter(None, (fact.evidence.context, fact.evidence.text)))
            _state(subject, orkg.DESCRIPTION, self._literal(text))

    def _entity(self, entity_id: str) -> str:
        entity = self.names.entities[entity_id]
        return self._shared(entity.kind, entity.label)

    def _shared(self, kind: str, label: str) -> str:
        existing = self.names.mapped(kind, label)
        return existing or self._resource((kind, label), label, *_CLASSES.get(kind, []))

    def _predicate(self, predicate: str) -> str:
        words = predicate_words(predicate)
        existing = self.names.mapped(PREDICATE, words)
        return existing or self._define("predicates", words, {"label": as_label(words)})

    def _resource(self, key: object, label: str, *classes: str) -> str:
        return self._define("resources", key, {"label": as_label(label), "classes": list(classes)})

    def _literal(self, text: str, data_type: str = "xsd:string", owner: str = "") -> str:
        """With an owner it is not shared, so that correcting one number changes no other."""
        literal = {"label": as_label(text), "data_type": data_type}
        return self._define("literals", (text, data_type, owner), literal)

    def _define(self, group: str, key: object, thing: Json) -> str:
        fresh = f"#{group[0]}{len(self.things[group]) + 1}"
        temporary_id = self.temporary_ids.setdefault((group, key), fresh)
        self.things[group][temporary_id] = thing
        return temporary_id


def _state(subject: Json, predicate: str, object_id: str) -> Json:
    """Adds a statement unless it is there already, and returns its object."""
    objects: list[Json] = subject.setdefault("statements", {}).setdefault(predicate, [])
    for known in objects:
        if known["id"] == object_id:
            return known
    objects.append({"id": object_id})
    return objects[-1]
