import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from kgbuild import Graph, KgbuildError
from tests.builders import PAPERS, RuleModels, exported, write_paper, write_papers
from tests.rules import CrashingModels, MissingModels

MODELS = RuleModels()


@pytest.fixture(scope="module")
def ingested(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ingested")
    Graph(folder / "graph").ingest(write_papers(folder / "papers", 2), models=MODELS, jobs=2)
    return folder


@pytest.fixture
def graph(ingested, tmp_path):
    return Graph(shutil.copytree(ingested / "graph", tmp_path / "graph"))


@pytest.fixture
def papers(ingested, tmp_path):
    """A folder from which `graph` was made, without extracting again."""
    return shutil.copytree(ingested / "papers", tmp_path / "papers")


@pytest.fixture
def moved(ingested, papers, graph):
    """Leaves `graph` knowing no other paths than those in `papers`."""
    hidden = (ingested / "papers").rename(ingested / "hidden")
    graph.ingest(papers, models=MODELS)
    hidden.rename(ingested / "papers")


def values(graph):
    with graph.catalog() as catalog:
        return {row.paper.file: row.measurement.quantity.value for row in catalog.measurements()}


def test_unchanged_files_need_no_models_and_change_nothing(graph, papers):
    before = exported(graph)
    report = graph.ingest(papers, papers / "0.md", models=MissingModels())
    assert (report.total, report.extracted, report.unchanged) == (2, 0, 2)
    assert exported(graph) == before


@pytest.mark.usefixtures("moved")
def test_a_renamed_or_copied_file_is_the_same_paper(graph, papers):
    (papers / "0.md").rename(papers / "renamed.MD")
    shutil.copy(papers / "1.md", papers / "copy.md")
    graph.ingest(papers, models=MissingModels())
    assert values(graph) == {"renamed.MD": 900, "1.md": 901}


@pytest.mark.usefixtures("moved")
def test_a_changed_file_replaces_its_facts(graph, papers):
    write_paper(papers / "0.md", "Quite another paper", "We held the oven at 20 °C.")
    report = graph.ingest(papers, models=MODELS)
    assert values(graph) == {"0.md": 20, "1.md": 901}
    assert [(problem.file, problem.kind) for problem in report.problems] == [
        ("0.md", "no contribution")
    ]
    assert (report.skipped, graph.status(models=MODELS).sources) == (0, 2)


@pytest.mark.usefixtures("moved")
def test_a_file_that_was_moved_and_changed_replaces_its_facts_too(graph, papers):
    papers = papers.rename(papers.with_name("elsewhere"))
    write_paper(papers / "0.md", "Firing clay, trial 0", "We held the kiln at 20 °C.")
    graph.ingest(papers, models=MODELS)
    assert (values(graph), graph.status(models=MODELS).sources) == ({"0.md": 20, "1.md": 901}, 2)


@pytest.mark.usefixtures("moved")
def test_a_file_that_goes_bad_keeps_its_facts_until_it_is_mended(graph, papers):
    whole = (papers / "0.md").read_bytes()
    (papers / "0.md").write_bytes(b"")
    assert graph.ingest(papers, models=MODELS).skipped == 1
    assert values(graph) == {"0.md": 900, "1.md": 901}
    (papers / "0.md").write_bytes(whole)
    graph.ingest(papers, models=MODELS)
    assert not graph.status(models=MODELS).problems


def test_outdated_records_are_counted_and_redone(graph, papers):
    newer = RuleModels(version="newer")
    assert graph.status(models=newer).outdated == 2
    assert graph.ingest(papers / "0.md", models=newer).extracted == 1
    assert graph.status(models=newer).outdated == 1


def test_the_base_iri_is_kept(graph, papers):
    graph.ingest(papers, models=MODELS, base_iri="https://example.org/mine/")
    graph.ingest(papers, models=MODELS)
    assert b"https://example.org/mine/" in exported(graph)


def test_walking_a_real_folder(tmp_path):
    first = write_papers(tmp_path / "deep" / "er", 1) / "0.md"
    shutil.copy(first, tmp_path / "Copy.MD")
    (tmp_path / "deep" / "loop").symlink_to(tmp_path)
    (tmp_path / "notes.docx").touch()
    (tmp_path / "._Copy.MD").write_bytes(b"\0\5")
    graph = Graph(tmp_path / "graph")
    graph.create()
    report = graph.ingest(tmp_path, models=MODELS)
    assert (report.extracted, report.unchanged, report.ignored, report.skipped) == (1, 1, 1, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(graph, papers):
    (papers / "0.md").rename(papers / os.fsdecode(b"+caf\xe9.md"))
    graph.ingest(papers, models=MODELS)
    assert "+caf\ufffd.md" in values(graph)


def test_a_folder_without_papers_makes_no_graph(tmp_path):
    with pytest.raises(KgbuildError, match=r"Found no paper.*\.pdf"):
        Graph(tmp_path / "graph").ingest(tmp_path, models=MODELS)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("models", "cause"),
    [(MissingModels(), "The base encoder is not there"), (CrashingModels(), "could not be loaded")],
)
def test_faulty_models_stop_the_run_and_blame_no_file(tmp_path, models, cause):
    graph = Graph(tmp_path / "graph")
    with pytest.raises(KgbuildError, match=cause):
        graph.ingest(write_papers(tmp_path, 1), models=models)
    assert not graph.status(models=MODELS).problems


def test_each_bad_file_gets_one_line_and_costs_only_itself(tmp_path, monkeypatch):
    folder, pdf = write_papers(tmp_path / "papers", 1), next(PAPERS.glob("*.pdf")).read_bytes()
    (folder / "empty.pdf").touch()
    (folder / "truncated.pdf").write_bytes(pdf[:500])
    (folder / "login.pdf").write_text("<!DOCTYPE html><html><body>Sign in</body></html>")
    (folder / "dangling.pdf").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.txt")
    with (folder / "huge.pdf").open("wb") as huge:
        huge.truncate(2**30)
    for word in ("CRASH", "RAISE", "locked"):
        write_paper(folder / f"{word.lower()}.md", f"The {word} paper", f"It says {word}.")
    read_bytes = Path.read_bytes

    def refusing(path):  # Permission bits mean nothing to root.
        if path.name == "locked.md":
            raise PermissionError(errno.EACCES, "Permission denied")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", refusing)
    graph = Graph(tmp_path / "graph")
    report = graph.ingest(folder, tmp_path / "missing", models=MODELS, jobs=1)

    causes = {
        "empty.pdf": "empty",
        "truncated.pdf": "truncated",
        "login.pdf": "HTML",
        "dangling.pdf": "no such file",
        "pipe.txt": "not a regular file",
        "huge.pdf": "over the limit",
        "crash.md": "crashed with status 9",
        "raise.md": "ValueError: no good",
        "locked.md": "permission denied",
    }
    listed = {problem.file: problem.message for problem in graph.status(models=MODELS).problems}
    assert listed.keys() == causes.keys()
    for file, message in listed.items():
        assert causes[file] in message.removeprefix(f"{folder / file}: ")
        assert "\n" not in message
    assert (report.extracted, report.skipped) == (1, len(causes) + 1)

    for file in causes:
        (folder / file).unlink()
    graph.ingest(folder, models=MODELS)
    assert not graph.status(models=MODELS).problems


def test_a_hang_costs_only_its_file(tmp_path):
    write_paper(tmp_path / "!.md", "An endless paper", "It says HANG.")
    report = Graph(tmp_path / "graph").ingest(
        write_papers(tmp_path, 1), models=RuleModels(patience=5), jobs=2
    )
    assert (report.extracted, report.skipped) == (1, 1)
    assert "!.md: it took more than 5 seconds" in report.problems[0].message
