"""Records, graphs and catalogs made by hand, with no model involved."""

import hashlib
import os
import re
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.graph import Graph
from kgbuild.paper import Metadata, Paper, Section, Span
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
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.catalog_writer import CatalogWriter
from kgbuild.stores.database import Database

PAPERS = Path(__file__).parents[1] / "papers"
VERSIONS = {"reader": "test", "measeval": "test", "ncg": "test", "mentions": "test"}
_FORMATS = {".nxml": "jats", ".xml": "tei", ".pdf": "pdf", ".md": "markdown", ".txt": "text"}


def make_record(
    title, *sentences, problem=None, measurements=(), triples=(), mentions=(), **metadata
):
    """A record whose facts are given as words of its sentences.

    make_record(
        "Firing clay", "We study sintering.", "The kiln held a temperature of 900 °C.",
        problem="sintering",
        measurements=[("900 °C", "kiln", "temperature")],  # Entity and property are optional.
        triples=[("experimental-setup", None, "held", "kiln")],  # None hangs it on its unit.
        mentions=[("sintering", "problem")],
        doi="10.0000/clay",
    )
    """
    text, spans = f"{title}\n" if title else "", []
    for sentence in sentences:
        spans.append(Span(len(text), len(text) + len(sentence)))
        text += f"{sentence}\n"
    paper = Paper(
        metadata=Metadata(title=title, **metadata),
        text=text,
        title=Span(0, len(title)) if title else None,
        sections=(Section(heading=None, level=1, sentences=tuple(spans)),),
        page_starts=((0, 1),),
    )
    return annotate(paper, problem, measurements, triples, mentions)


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


def make_graph(folder, records):
    """Adds records, by file name, to the graph in `folder`."""
    graph = Graph(folder)
    graph.create()
    with graph.records() as store:
        for name, record in records.items():
            path = Path("/papers", name)
            digest = hashlib.sha256(f"{path.suffix}{record}".encode()).hexdigest()
            store.add(path, digest, _FORMATS[path.suffix.lower()], record)
    return graph


def write_paper(path, title, *sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# {title}\n\n{' '.join(sentences)}\n", encoding="utf-8")
    return path


def write_papers(folder, count):
    """Markdown papers in which RuleModels finds one shared problem and a measurement each."""
    for number in range(count):
        sentences = "We study clay sintering.", f"We held the kiln at {900 + number} °C."
        write_paper(folder / f"{number}.md", f"Firing clay, trial {number}", *sentences)
    return folder


def exported(graph):
    """The graph as Turtle."""
    with TemporaryDirectory() as folder:
        graph.export(Path(folder, "graph.ttl"))
        return Path(folder, "graph.ttl").read_bytes()


@contextmanager
def catalog_of(folder, linked_papers):
    """A catalog of exactly these linked papers, with no records behind it."""
    with closing(Database(Path(folder) / "catalog.sqlite")) as database:
        with database.transaction():
            writer = CatalogWriter(database, afresh=True)
            writer.set_state(graph_id="0" * 32)
            for paper in linked_papers:
                writer.put(paper)
        yield Catalog(database)


@dataclass(frozen=True)
class RuleModels(Models):
    """Stands in for the neural models: `graph.ingest(folder, models=RuleModels())`.

    It finds "We study X." and temperatures, and misbehaves at the words CRASH, HANG and RAISE.
    """

    version: str = "rules"
    delay: float = 0  # Seconds a paper.

    def versions(self):
        return dict.fromkeys(VERSIONS, self.version)

    def prepare(self):
        pass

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
