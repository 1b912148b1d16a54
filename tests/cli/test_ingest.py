"""ingest, status, remove and extract."""

import json

import pytest

from kgbuild import Graph
from kgbuild.pipeline.models import Models
from tests.builders import RuleModels, write_paper, write_papers


@pytest.fixture(autouse=True)
def rule_models(monkeypatch):
    monkeypatch.setattr(Models, "choose", lambda *arguments: RuleModels())


def test_from_ingest_to_remove(kgbuild, tmp_path):
    graph, papers = Graph(tmp_path / "graph"), write_papers(tmp_path / "papers", 2)
    (papers / "empty.pdf").touch()
    (papers / "notes.docx").touch()

    result = kgbuild("ingest", papers, "--jobs", 1, graph=graph)
    assert result.exit_code == 1
    assert "2 extracted, 0 unchanged, 1 skipped" in result.stdout
    assert "1 of other types" in result.stdout
    assert "2 papers, 2 statements, 2 measurements" in result.stdout
    assert result.stderr.startswith(f"{papers / 'empty.pdf'}: ")
    assert kgbuild("status", "--problems", graph=graph).stdout == result.stderr

    assert kgbuild("remove", "trial 1", graph=graph).stdout.startswith("Removed 1.md")
    [counts] = json.loads(kgbuild("status", "--format", "json", graph=graph).stdout)
    assert (counts["papers"], counts["outdated"], counts["problems"]) == (1, 0, 1)
    assert kgbuild("ingest", papers / "0.md", graph=graph).exit_code == 0


def test_a_bad_base_iri_makes_no_graph(kgbuild, tmp_path):
    graph = Graph(tmp_path / "graph")
    result = kgbuild("ingest", write_papers(tmp_path, 1), "--base-iri", "no iri", graph=graph)
    assert (result.exit_code, graph.directory.exists()) == (1, False)


def test_extract_prints_a_line_a_paper_in_order(kgbuild, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_paper(tmp_path / "z.md", "Firing clay", "We study 😀 clay.", "It was fired at 60 °C.")
    write_paper(tmp_path / "a.md", "Nothing much", "There is none.")
    (tmp_path / "notes.docx").write_text("words")

    result = kgbuild("extract", "z.md", "notes.docx", "a.md")

    assert (result.exit_code, result.stderr.partition(":")[0]) == (1, "notes.docx")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["file"], first["title"], first["doi"]) == ("z.md", "Firing clay", None)
    assert (second["file"], second["measurements"], second["triples"]) == ("a.md", [], [])
    [measurement], [triple] = first["measurements"], first["triples"]
    assert (measurement["value"], measurement["unit"], measurement["low"]) == (60, "°C", None)
    assert (measurement["si_value"], measurement["si_unit"]) == (pytest.approx(333.15), "kelvin")
    assert (triple["unit"], triple["object"]) == ("research-problem", "😀 clay")
    for span in (measurement["quantity"], measurement["entity"], triple["sentence"]):
        assert first["text"][span["start"] : span["end"]] == span["text"]
    assert len(list(tmp_path.iterdir())) == 3
