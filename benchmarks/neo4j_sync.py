"""Sync a graph to a real Neo4j, and check that all three stores give the same answers.

    python -m benchmarks.neo4j_sync GRAPH_DIR

It works on a copy of the graph, and starts the server of the tests. The exit status is 1 if a
check fails.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import neo4j

from kgbuild.graph import Graph
from kgbuild.indexes.neo4j_session import neo4j_session
from kgbuild.mapping.queries import named_queries, named_query
from tests.indexes.neo4j_server import last_transaction, running_server

NODES = "MATCH (n) RETURN count(n) AS n"
RELATIONSHIPS = "MATCH ()-[r]->() RETURN count(r) AS n"


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def step(name, function, *arguments):
    result, seconds = timed(function, *arguments)
    print(f"{name:<42}{seconds:7.2f} s  {result}", flush=True)
    return result


def same_size(graph):
    return all(graph.cypher(q) == graph.cypher(q, neo4j=True) for q in (NODES, RELATIONSHIPS))


def check_sync(graph):
    step("Build the SPARQL index", graph.sparql, "SELECT (COUNT(*) AS ?triples) { ?s ?p ?o }")
    step("Build the Cypher index, starting Java", graph.cypher, NODES)
    step("First sync", graph.sync_neo4j)
    print("Relationships:", graph.cypher(RELATIONSHIPS, neo4j=True)[0]["n"])
    yield "Neo4j has as many nodes and relationships as the embedded store", same_size(graph)
    before = last_transaction()
    step("Second sync", graph.sync_neo4j)
    yield "The second sync commits no transaction", last_transaction() == before


def check_twins(graph):
    stores = (graph.sparql, graph.cypher, partial(graph.cypher, neo4j=True))
    print(f"\n{'Named query':<26}{'rows':>7}{'SPARQL':>9}{'embedded':>9}{'Neo4j':>9}")
    for name, query in named_queries().items():
        texts = (query.sparql, query.cypher, query.cypher)
        answers, seconds = zip(*map(timed, stores, texts), strict=True)
        print(f"{name:<26}{len(answers[0]):7}", *(f"{s:6.2f} s" for s in seconds), flush=True)
        yield f"{name} gives the same rows on all three", answers[0] == answers[1] == answers[2]
    (counts,), status = graph.sparql(named_query("counts").sparql), graph.status()
    print(f"\n{counts}")
    yield "The counts are the catalog's", all(getattr(status, k) == n for k, n in counts.items())


def check_removal(graph):
    paper = graph.cypher("MATCH (p:Paper) RETURN p.id AS id ORDER BY id LIMIT 1")[0]
    with neo4j_session(neo4j.WRITE_ACCESS) as session:
        session.run("MATCH (p:Paper {id: $id}) CREATE (:Note)-[:ABOUT]->(p)", paper).consume()
        graph.remove(paper["id"])
        step("Sync after removing a paper", graph.sync_neo4j)
        step("Update the SPARQL index", graph.sparql, "ASK {}")
        step("Update the Cypher index", graph.cypher, NODES)
        left = session.run("MATCH (p:Paper {id: $id}) RETURN p", paper).values()
        notes = session.run("MATCH (n:Note) DELETE n").consume().counters.nodes_deleted
    yield "The removed paper is gone, with all its nodes", not left and same_size(graph)
    yield "The user's own node was still there", notes == 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    source = parser.parse_args().graph
    with tempfile.TemporaryDirectory() as folder, running_server() as environment:
        os.environ.update(environment)
        copy = Path(folder) / "graph"
        graph = Graph(shutil.copytree(source, copy, ignore=shutil.ignore_patterns("indexes")))
        print(f"{graph.status().papers} papers")
        checks = [*check_sync(graph), *check_twins(graph), *check_removal(graph)]
    failed = [name for name, passed in checks if not passed]
    print(f"\n{len(checks) - len(failed)} of {len(checks)} checks pass")
    for name in failed:
        print(f"FAILED: {name}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
