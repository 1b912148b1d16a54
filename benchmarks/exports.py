"""Checks every export of a real graph with independent readers.

    python benchmarks/exports.py GRAPH_DIR DATA_DIR

DATA_DIR/vocab holds ORKG's example request, `orkg-create-paper.json`. The exit status is 1 if a
check fails.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx
import pyshacl
import rdflib

from kgbuild.exports import FORMATS, ExportReport
from kgbuild.exports.orkg.rules import violations
from kgbuild.graph import Graph
from kgbuild.mapping.names import NAMESPACES
from kgbuild.mapping.queries import named_queries

Check = tuple[bool, str]
QUDT_VALUE = rdflib.URIRef(NAMESPACES["qudt"] + "value")


def write_all(graph: Graph, folder: Path) -> dict[str, ExportReport]:
    reports = {}
    for name in FORMATS:
        path, start = folder / name, time.perf_counter()
        reports[name] = graph.export(path, name)
        seconds = time.perf_counter() - start
        size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
        print(f"{name:<10} {reports[name].papers} papers  {size / 1e6:6.1f} MB  {seconds:5.1f} s")
    return reports


def check_readers(graph: Graph, folder: Path, turtle: rdflib.Graph) -> Iterator[Check]:
    for name, syntax in (("ntriples", "nt"), ("jsonld", "json-ld")):
        same = set(rdflib.Graph().parse(folder / name, format=syntax)) == set(turtle)
        yield same, f"rdflib reads {name} to the {len(turtle):,} triples of the Turtle"
    with graph.catalog() as catalog:
        measurements = [item for paper in catalog.linked_papers() for item in paper.measurements]
    values = sorted(m.quantity.value for m in measurements if m.quantity.value is not None)
    in_rdf = sorted(float(value) for _, value in turtle.subject_objects(QUDT_VALUE))
    yield in_rdf == values, f"all {len(values):,} measured values are unchanged in the RDF"
    network = networkx.read_graphml(folder / "graphml")
    in_graphml = sorted(value for _, value in network.nodes(data="value") if value is not None)
    whole = all(labels for _, labels in network.nodes(data="labels"))
    size = f"{network.number_of_nodes():,} nodes and {network.number_of_edges():,} edges"
    yield whole and in_graphml == values, f"networkx reads {size}, with the same values"


def check_shapes(turtle: rdflib.Graph) -> Iterator[Check]:
    shapes = rdflib.Graph().parse(
        data=(files("kgbuild.ontology") / "shapes.ttl").read_text("utf-8")
    )
    start = time.perf_counter()
    conforms, _, report = pyshacl.validate(turtle, shacl_graph=shapes)
    details = "" if conforms else f"\n{report[:3000]}"
    yield conforms, f"the Turtle passes the shapes ({time.perf_counter() - start:.0f} s){details}"


def check_orkg(folder: Path, report: ExportReport, data: Path) -> Iterator[Check]:
    example = json.loads((data / "vocab" / "orkg-create-paper.json").read_bytes())
    yield not violations(example), "the rules accept ORKG's own example"
    changes = {"title": "two\nlines", "research_fields": [], "unknown": 1}
    broken = [example | {key: value} for key, value in changes.items()]
    broken.append(example | {"contents": example["contents"] | {"literals": {}}})
    yield all(map(violations, broken)), f"the rules reject {len(broken)} broken copies of it"
    requests = [json.loads(file.read_bytes()) for file in (folder / "orkg-json").iterdir()]
    valid = len(requests) == report.papers > 0 and not any(map(violations, requests))
    yield valid, f"{len(requests)} requests meet the rules"
    refused = "".join(f"\n      {file}: {reason}" for file, reason in report.refused.items())
    yield not refused, f"{len(report.refused)} papers are refused{refused}"


def check_queries(graph: Graph) -> Iterator[Check]:
    for name, query in named_queries().items():
        start = time.perf_counter()
        rows = graph.sparql(query.sparql)
        yield bool(rows), f"{name} gives {len(rows):,} rows ({time.perf_counter() - start:.2f} s)"


def checks(graph: Graph, data: Path, folder: Path) -> Iterator[Check]:
    reports = write_all(graph, folder)
    yield from check_orkg(folder, reports["orkg-json"], data)
    yield from check_queries(graph)
    turtle = rdflib.Graph().parse(folder / "turtle", format="turtle")
    yield from check_readers(graph, folder, turtle)
    yield from check_shapes(turtle)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check every export of a real graph.")
    parser.add_argument("graph", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    failures = 0
    with TemporaryDirectory() as folder:
        for passed, claim in checks(Graph(arguments.graph), arguments.data, Path(folder)):
            print("ok   " if passed else "FAIL ", claim, flush=True)
            failures += not passed
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
