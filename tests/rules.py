"""Facts found by rule. Worker processes import this, so it imports little."""

import os
import re
import time
from dataclasses import dataclass

from kgbuild.errors import KgbuildError
from kgbuild.paper import Span
from kgbuild.pipeline.models import Models
from kgbuild.record import (
    CONTRIBUTION,
    EntityKind,
    InformationUnit,
    Measurement,
    Mention,
    Phrase,
    Record,
    Triple,
)

VERSIONS = {"reader": "test", "measeval": "test", "ncg": "test", "mentions": "test"}


def annotate(paper, problem=None, measurements=(), triples=(), mentions=()):
    """The record of `paper`, with facts as `make_record` takes them."""
    return Record(
        paper=paper,
        measurements=tuple(_measurement(paper, *words) for words in measurements),
        triples=tuple(_triples(paper, problem, triples)),
        mentions=tuple(
            Mention(span=_find(paper, name), kind=EntityKind(kind), confidence=0.9)
            for name, kind in mentions
        ),
        versions=VERSIONS,
    )


@dataclass(frozen=True)
class RuleModels(Models):
    """Stands in for the neural models: `graph.ingest(folder, models=RuleModels())`.

    It finds "We study X." and temperatures, and misbehaves at the words CRASH, HANG and RAISE.
    """

    version: str = "rules"
    delay: float = 0  # Seconds a paper.

    def versions(self):
        return dict.fromkeys(VERSIONS, self.version)

    def load(self, threads):
        return self._extract

    def _extract(self, paper):
        time.sleep(3600 if "HANG" in paper.text else self.delay)
        if "CRASH" in paper.text:
            os._exit(9)
        if "RAISE" in paper.text:
            raise ValueError("no good")
        prose = "\n".join(sentence.of(paper.text) for sentence in paper.sentences)
        problem = re.search(r"We study ([^.\n]+)\.", prose)
        quantities = re.findall(r"([a-z]+) at (-?\d+ °C)", prose)
        return annotate(
            paper, problem and problem[1], [(quantity, thing) for thing, quantity in quantities]
        )


class MissingModels(RuleModels):
    def load(self, threads):
        raise KgbuildError("The base encoder is not there.")


class CrashingModels(RuleModels):
    def load(self, threads):
        os._exit(9)


def _find(paper, words, within=None):
    for sentence in filter(None, (within, *paper.sentences)):
        if (start := paper.text.find(words, sentence.start, sentence.end)) >= 0:
            return Span(start, start + len(words))
    raise ValueError(f"no sentence has {words!r}")


def _sentence(paper, span):
    return next(sentence for sentence in paper.sentences if sentence.contains(span))


def _measurement(paper, quantity, entity=None, property=None):
    span = _find(paper, quantity)
    sentence = _sentence(paper, span)
    return Measurement(
        quantity=span,
        sentence=sentence,
        entity=entity and _find(paper, entity, sentence),
        property=property and _find(paper, property, sentence),
        confidence=0.9,
    )


def _triples(paper, problem, triples):
    objects, units = {}, set()
    if problem:
        triples = [("research-problem", CONTRIBUTION, "has research problem", problem), *triples]
    for unit_name, subject, predicate, words in triples:
        unit, span = InformationUnit(unit_name), _find(paper, words)
        fields = {"unit": unit, "sentence": _sentence(paper, span), "confidence": 0.9}
        if subject is None and unit not in units:
            units.add(unit)
            yield Triple(
                subject=Phrase(CONTRIBUTION),
                predicate=Phrase("has"),
                object=Phrase(unit.label),
                **fields,
            )
        objects[unit, words] = Phrase(words, span)
        head = Phrase(subject or unit.label)
        yield Triple(
            subject=head if subject in (None, CONTRIBUTION) else objects[unit, subject],
            predicate=Phrase(predicate),
            object=objects[unit, words],
            **fields,
        )
