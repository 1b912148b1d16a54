"""A random sample of each graph's measurements, with their evidence, to judge by reading.

python benchmarks/measurement_sample.py GRAPH_DIR... [--size 50] [--seed 0]
"""

import argparse
import random
from pathlib import Path

from kgbuild.graph import Graph

CONTEXT = 90


def rows(graph):
    with graph.catalog() as catalog:
        for paper in catalog.linked_papers():
            labels = {term.id: term.label for term in paper.terms}
            for each in paper.measurements:
                quantity, evidence = each.quantity, each.evidence
                start = evidence.text.find(each.text)
                yield (
                    paper.file,
                    each.text,
                    quantity.value if quantity.value is not None else (quantity.low, quantity.high),
                    quantity.unit,
                    quantity.si_value,
                    labels.get(each.term),
                    each.property,
                    evidence.context + evidence.text[max(start - CONTEXT, 0) : start + CONTEXT],
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("graphs", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("file", "printed", "value", "unit", "SI", "entity", "property", "evidence", sep="\t")
    for graph in options.graphs:
        for row in random.Random(options.seed).sample(list(rows(Graph(graph))), options.size):
            print(*("" if field is None else field for field in row), sep="\t")


if __name__ == "__main__":
    main()
