"""The manual's Python examples, run on the sample papers with the shipped models."""

import contextlib
import re
import shutil

import pytest
import rdflib

from kgbuild import Graph
from tests.builders import PAPERS, exported

pytestmark = pytest.mark.models

MANUAL = (PAPERS.parent / "docs" / "python.md").read_text(encoding="utf-8")
MAIN_JOB, EXTRACTING = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    shutil.copytree(PAPERS, folder / "papers")
    with contextlib.chdir(folder):
        exec(MAIN_JOB, {})
    return folder


def test_the_papers_become_one_graph(folder):
    graph = Graph(folder / "my-graph")
    status = graph.status()
    assert (status.papers, status.outdated) == (len(list(PAPERS.iterdir())), 0)
    assert min(status.statements, status.measurements, status.shared_entities) > 0
    [row] = graph.sparql("SELECT (COUNT(*) AS ?n) { ?m a kg:Measurement }")
    assert row["n"] == status.measurements
    turtle = rdflib.Graph().parse(folder / "my-graph.ttl")
    paper = rdflib.URIRef("http://orkg.org/orkg/class/Paper")
    assert len(set(turtle.subjects(rdflib.RDF.type, paper))) == status.papers


def test_a_second_ingest_changes_nothing(folder):
    graph = Graph(folder / "my-graph")
    assert graph.ingest(folder / "papers").extracted == 0
    assert exported(graph) == (folder / "my-graph.ttl").read_bytes()


def test_extracting_without_a_graph(folder, capsys):
    with contextlib.chdir(folder):
        exec(EXTRACTING, {})
    assert "°C" in capsys.readouterr().out
