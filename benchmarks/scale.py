"""How build time, disk, memory and answers grow with the number of papers.

    python benchmarks/scale.py WORK_DIR [--sizes 1000 10000]

The records are synthetic, so no model runs. Their names follow Zipf's law: a few entities are in
most papers, and most are in one.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.graph import Graph
from kgbuild.paper import Metadata, Paper, Section, Span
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

SENTENCES, TRIPLES, MEASUREMENTS, MENTIONS = 240, 70, 50, 100
NAMES = 1_000_000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
QUANTITIES = {"temperature": "°C", "thickness": "nm", "accuracy": "%", "mass": "mg", "time": "h"}
UNITS = (InformationUnit.MODEL, InformationUnit.EXPERIMENTAL_SETUP, InformationUnit.RESULTS)
KINDS = (EntityKind.METHOD, EntityKind.METHOD, EntityKind.DATASET, EntityKind.METRIC)
SPARQL = 'SELECT ?c { ?paper rdfs:label "%s" ; orkgp:P31 ?c }'
CYPHER = "MATCH (paper:Paper) RETURN count(paper) AS papers"


class SyntheticPaper:
    def __init__(self, number: int) -> None:
        self.random = random.Random(number)
        self.title = f"Synthetic paper {number}"
        self.text = f"{self.title}\n"
        self.sentences: list[Span] = []

    def record(self) -> Record:
        triples = [self.problem(), *(t for _ in range(TRIPLES // 2) for t in self.chain())]
        measurements = [self.measurement() for _ in range(MEASUREMENTS)]
        mentions = [self.mention() for _ in range(MENTIONS)]
        while len(self.sentences) < SENTENCES:
            self.sentence()
        paper = Paper(
            metadata=Metadata(title=self.title),
            text=self.text,
            title=Span(0, len(self.title)),
            sections=(Section(heading=None, level=1, sentences=tuple(self.sentences)),),
        )
        return Record(
            paper=paper,
            measurements=tuple(measurements),
            triples=tuple(triples),
            mentions=tuple(mentions),
            versions={"reader": "synthetic"},
        )

    def name(self, among: int = NAMES) -> str:
        spelling = random.Random(int(among ** self.random.random()))
        words = ("".join(spelling.choices(SYLLABLES, k=3)) for _ in range(spelling.randint(1, 3)))
        return " ".join(words).title()

    def sentence(self, *phrases: str) -> list[Phrase]:
        start, written = len(self.text), []
        for phrase in phrases:
            written.append(Phrase(phrase, Span(len(self.text), len(self.text) + len(phrase))))
            self.text += f"{phrase} "
        words = ("".join(self.random.choices(SYLLABLES[:12], k=3)) for _ in range(14))
        self.text += f"{' '.join(words)}.\n"
        self.sentences.append(Span(start, len(self.text) - 1))
        return written

    def triple(self, unit: InformationUnit, subject: Phrase, words: str, thing: Phrase) -> Triple:
        return Triple(
            unit=unit,
            subject=subject,
            predicate=Phrase(words),
            object=thing,
            sentence=self.sentences[-1],
            confidence=0.8,
        )

    def problem(self) -> Triple:
        _, problem = self.sentence("We study", self.name(among=2000))
        unit = InformationUnit.RESEARCH_PROBLEM
        return self.triple(unit, Phrase(CONTRIBUTION), "has research problem", problem)

    def chain(self) -> list[Triple]:
        unit = self.random.choice(UNITS)
        _, parent, _, child = self.sentence("We use", self.name(), "with", self.name())
        return [
            self.triple(unit, Phrase(unit.label), "use", parent),
            self.triple(unit, parent, "with", child),
        ]

    def measurement(self) -> Measurement:
        measured, unit = self.random.choice(list(QUANTITIES.items()))
        amount = f"{self.random.uniform(1, 1000):.1f} {unit}"
        entity, _, property_, _, quantity = self.sentence(
            self.name(), "has a", measured, "of", amount
        )
        return Measurement(
            quantity=quantity.span,
            sentence=self.sentences[-1],
            entity=entity.span,
            property=property_.span,
            confidence=0.8,
        )

    def mention(self) -> Mention:
        name = self.name()
        _, phrase = self.sentence("We compare", name)
        return Mention(span=phrase.span, kind=KINDS[len(name) % len(KINDS)], confidence=0.8)


def add(graph: Graph, numbers: Iterable[int]) -> None:
    with graph.records() as records:
        for number in numbers:
            path = graph.directory / f"{number}.pdf"
            records.add(path, f"{number:064x}", "pdf", SyntheticPaper(number).record())


def link(graph: Graph) -> None:
    with graph.catalog():
        pass


def command(graph: Graph, *arguments: str) -> None:
    kgbuild = Path(sys.executable).with_name("kgbuild")
    subprocess.run(
        [kgbuild, *arguments, "--graph", graph.directory], check=True, capture_output=True
    )


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def measure(graph: Graph, size: int, languages: list[str]) -> dict[str, float]:
    queries = {"sparql": SPARQL % SyntheticPaper(0).title, "cypher": CYPHER}
    graph.create()
    figures = {
        "make and store, s": seconds(add, graph, range(size)),
        "link, s": seconds(link, graph),
    }
    for language in languages:
        figures[f"{language} index, s"] = seconds(command, graph, language, queries[language])
    files = [path.stat() for path in graph.directory.rglob("*") if path.is_file()]
    figures["disk, MB"] = sum({file.st_ino: file.st_size for file in files}.values()) / 1e6

    def add_and_query(number: int, language: str) -> None:
        add(graph, [number])
        command(graph, language, queries[language])

    new = iter(range(size, size + 6))
    for language in languages:
        runs = [seconds(add_and_query, next(new), language) for _ in range(3)]
        figures[f"add one, then {language}, s"] = statistics.median(runs)
    find = ("find", "--property", "temperature", "--between", "300", "400", "--unit", "K")
    for arguments in (("related", "0.pdf"), find, ("show", "0.pdf")):
        figures[f"{arguments[0]}, s"] = seconds(command, graph, *arguments)
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    figures["largest process so far, MB"] = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work_dir", type=Path, help="where the graphs are built, and then deleted")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--languages", nargs="*", default=["sparql", "cypher"])
    options = parser.parse_args()
    options.work_dir.mkdir(parents=True, exist_ok=True)
    for size in sorted(options.sizes):
        with TemporaryDirectory(dir=options.work_dir) as folder:
            figures = measure(Graph(folder), size, options.languages)
        print(f"{size:,} papers")
        for name, figure in figures.items():
            print(f"  {name:<30}{figure:>10.2f}", flush=True)


if __name__ == "__main__":
    main()
