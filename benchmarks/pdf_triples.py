"""Triple F1 of the development papers from their PDFs, beside that from the task's text.

    python benchmarks/pdf_triples.py GRAPH_DIR DATA_DIR

GRAPH_DIR holds the PDFs of DATA_DIR/papers. Both sides are the triples that go into a graph, and
are compared with the labels without spaces and case.
"""

import argparse
import csv
from pathlib import Path

from kgbuild.corpora import ncg
from kgbuild.evaluation.scores import Counts
from kgbuild.extractors.folders import model_folder
from kgbuild.extractors.ncg.model import ContributionModel
from kgbuild.graph import Graph
from kgbuild.neural.encoders import Runtime


def key(unit, parts):
    return unit, *("".join(part.casefold().split()) for part in parts)


def count(counts, gold, triples):
    found = {key(t.unit, (t.subject.label, t.predicate.label, t.object.label)) for t in triples}
    counts.right += len(found & gold)
    counts.predicted += len(found)
    counts.gold += len(gold)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graph", type=Path)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    with (options.data / "papers.tsv").open(encoding="utf-8", newline="") as file:
        papers = [p for p in csv.DictReader(file, delimiter="\t") if p["ncg"].startswith("dev/")]
    model = ContributionModel(model_folder(None, "ncg"), Runtime())
    from_text, from_pdf = Counts(), Counts()
    graph = Graph(options.graph)
    with graph.catalog() as catalog, graph.records() as records:
        for paper in papers:
            task = ncg.read_paper(options.data / "ncg" / paper["ncg"])
            gold = {key(*triple) for triple in ncg.read_triples(task)}
            count(from_text, gold, model.triples(task.paper))
            count(from_pdf, gold, records.record(catalog.find_paper(paper["file"]).id).triples)
    for score in (from_text.as_score("task's text"), from_pdf.as_score("PDF")):
        print(
            f"{score.name}, {len(papers)} papers: precision {score.precision:.3f},"
            f" recall {score.recall:.3f}, F1 {score.f1:.3f}"
        )


if __name__ == "__main__":
    main()
