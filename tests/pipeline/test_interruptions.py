"""Ingests in processes of their own, which are then killed, starved of disk or raced."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from kgbuild import Graph
from tests.builders import RuleModels, exported, write_paper, write_papers

PAPER_COUNT = 6
INGEST = """
import os, resource, signal, sys
from kgbuild import Graph, KgbuildError
from kgbuild.stores.database import Database
from tests.builders import RuleModels

def die_at(statement, occurrence):
    run, seen = Database.run, []
    def dying(self, sql, *parameters):
        seen.extend([sql] * sql.startswith(statement))
        if len(seen) == occurrence:
            os.kill(os.getpid(), signal.SIGKILL)
        return run(self, sql, *parameters)
    Database.run = dying

def progress(report):
    print(report.done, flush=True)
    {on_progress}

{before}
try:
    Graph(sys.argv[1]).ingest(sys.argv[2], models=RuleModels(), jobs=1, progress=progress)
except (KgbuildError, KeyboardInterrupt) as error:
    sys.exit(repr(error))
"""


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(graph, papers, before="", on_progress=""):
            script = INGEST.format(before=before, on_progress=on_progress)
            process = subprocess.Popen(
                [sys.executable, "-c", script, graph.directory, papers],
                cwd=Path(__file__).parents[2],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    return write_papers(tmp_path_factory.mktemp("papers"), PAPER_COUNT)


@pytest.fixture(scope="module")
def clean_export(papers, tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("clean"))
    graph.ingest(papers, models=RuleModels())
    return exported(graph)


def test_killed_at_several_points_it_ends_as_a_clean_run(start, papers, clean_export, tmp_path):
    graph = Graph(tmp_path)
    # While making the graph, building the catalog, storing a record, and linking a later one.
    for statement, occurrence in [
        ("INSERT INTO settings", 1),
        ("INSERT INTO documents", 1),
        ("INSERT INTO paths", 2),
        ("INSERT INTO documents", 2),
    ]:
        process = start(graph, papers, before=f"die_at({statement!r}, {occurrence})")
        assert process.wait() == -signal.SIGKILL
    report = graph.ingest(papers, models=RuleModels())
    assert (report.unchanged, report.extracted) == (4, 2)
    assert exported(graph) == clean_export


def test_a_full_disk_keeps_the_finished_papers(start, papers, clean_export, tmp_path):
    graph = Graph(tmp_path)
    no_more_bytes = "if report.done == 2: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    _, errors = start(graph, papers, on_progress=no_more_bytes).communicate()
    assert "Free some space" in errors
    assert "Traceback" not in errors
    assert graph.ingest(papers, models=RuleModels()).unchanged == 2
    assert exported(graph) == clean_export


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_parent(start, tmp_path, ending):
    graph, papers = Graph(tmp_path / "graph"), write_papers(tmp_path / "papers", 1)
    write_paper(papers / "last.md", "An endless paper", "It says HANG.")
    # A shell's background job inherits an ignored SIGINT.
    process = start(graph, papers, before="signal.signal(2, signal.default_int_handler)")
    assert "1\n" in process.stdout
    [worker] = psutil.Process(process.pid).children()
    process.send_signal(ending)
    # The worker holds the other end of stderr, which closes only when both have gone.
    _, errors = process.communicate(timeout=20)
    assert "Traceback" not in errors
    time.sleep(0.1)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert graph.status(models=RuleModels()).papers == 1


def test_two_ingests_at_once_and_a_reader(start, papers, clean_export, tmp_path):
    graph = Graph(tmp_path)
    graph.create()
    processes = [start(graph, papers), start(graph, papers)]
    while any(process.poll() is None for process in processes):
        with graph.catalog() as catalog:
            counts = catalog.counts()
            assert counts["papers"] == len(catalog.measurements())
            assert all(entity.papers == counts["papers"] for entity in catalog.entities())
        time.sleep(0.02)
    assert [process.returncode for process in processes] == [0, 0]
    assert exported(graph) == clean_export
