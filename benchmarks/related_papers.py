"""How many of each paper's three most related papers share its research task.

    python benchmarks/related_papers.py GRAPH_DIR DATA_DIR

GRAPH_DIR holds the PDFs of DATA_DIR/papers; DATA_DIR/papers.tsv gives their tasks.
"""

import argparse
import csv
import math
import re
from collections import Counter
from pathlib import Path

from kgbuild.analysis.related import related
from kgbuild.graph import Graph

TOP = 3


def by_entities(graph, files):
    with graph.catalog() as catalog:
        return {
            file: [other.paper.file for other in related(catalog, paper_id, TOP)]
            for file, paper_id in files.items()
        }


def by_tf_idf(graph, files):
    with graph.records() as records:
        texts = {file: records.record(paper_id).paper.text for file, paper_id in files.items()}
    counts = {file: Counter(re.findall(r"[a-z]{2,}", text.lower())) for file, text in texts.items()}
    papers_with = Counter(word for words in counts.values() for word in words)
    vectors = {}
    for file, words in counts.items():
        weights = {
            word: (1 + math.log(count)) * math.log(len(files) / papers_with[word])
            for word, count in words.items()
        }
        length = math.hypot(*weights.values())
        vectors[file] = {word: weight / length for word, weight in weights.items()}

    def cosine(first, second):
        return sum(first[word] * second[word] for word in first.keys() & second.keys())

    return {
        file: sorted(files.keys() - {file}, key=lambda other: -cosine(vector, vectors[other]))
        for file, vector in vectors.items()
    }


def share(rankings, tasks, asked):
    """A missing answer counts as a wrong one."""
    hits = sum(tasks.get(other) == tasks[file] for file in asked for other in rankings[file][:TOP])
    return hits / (TOP * len(asked))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    with (arguments.data / "papers.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    tasks = {row["file"]: row["task"] for row in rows}
    graph = Graph(arguments.graph)
    with graph.catalog() as catalog:
        files = {paper.file: paper.id for paper in catalog.papers() if paper.file in tasks}
    dev = {row["file"] for row in rows if row["ncg"].startswith("dev/")} & files.keys()
    print(f"{len(files)} of {len(tasks)} papers are in the graph, {len(dev)} of them from dev.")
    for name, rankings in (
        ("related", by_entities(graph, files)),
        ("TF-IDF", by_tf_idf(graph, files)),
    ):
        print(
            f"{name:8} all: {share(rankings, tasks, files):.1%}"
            f"  dev: {share(rankings, tasks, dev):.1%}"
        )


if __name__ == "__main__":
    main()
