"""The stores on disk outlast damage, kills and company."""

import multiprocessing
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from kgbuild.errors import KgbuildError
from kgbuild.graph import Graph
from kgbuild.indexes import arcade, files, following, rdf
from kgbuild.mapping.queries import named_query
from tests.builders import RuleModels
from tests.indexes.library import Library, paper

FILES = {
    "sparql": "SELECT ?file { ?paper kg:file ?file } ORDER BY ?file",
    "embedded": "MATCH (paper:Paper) RETURN paper.file AS file ORDER BY file",
}
both_stores = pytest.mark.parametrize("store", FILES)


def names(library, store):
    return [row["file"].removesuffix(".pdf") for row in getattr(library, store)(FILES[store])]


def every_file(folder, pattern="*"):
    return [file for file in folder.rglob(pattern) if file.is_file()]


def scramble(folder, pattern="*"):
    for file in every_file(folder, pattern):
        file.write_bytes(b"not what it was" * 100)


def scramble_unseen(folder):
    """As a failing disk does, with sizes and times unchanged."""
    for file in every_file(folder, "*.sst") + every_file(folder, "*.dict"):
        before = file.stat()
        file.write_bytes(b"\xff" * before.st_size)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def lose_largest(folder):
    max(every_file(folder, "*.sst") or every_file(folder, "Paper*"), key=os.path.getsize).unlink()


DAMAGE = {
    "deleted": shutil.rmtree,
    "scrambled": scramble,
    "ledger scrambled": lambda folder: scramble(folder, files.LEDGER),
    "statistics scrambled": lambda folder: scramble(folder, "*stat*.json"),
    "scrambled unseen": scramble_unseen,
    "one file lost": lose_largest,
}


@both_stores
def test_a_damaged_index_is_rebuilt(library, store):
    assert names(library, store) == ["a", "bb"]
    for name, damage in DAMAGE.items():
        damage(library.directory / "indexes")
        assert names(library, store) == ["a", "bb"], name


@both_stores
def test_damage_that_an_update_meets_is_mended(library, store):
    names(library, store)
    scramble_unseen(library.directory / "indexes")
    library.change(remove=["a"])
    assert names(library, store) == ["bb"]


@both_stores
def test_a_moved_graph_keeps_its_index(library, store, tmp_path_factory, monkeypatch):
    names(library, store)
    moved = tmp_path_factory.mktemp("moved") / "50% of ü ?#"
    shutil.copytree(library.directory, moved)
    monkeypatch.delattr(following, "map_paper")
    assert names(Library(moved), store) == ["a", "bb"]


@both_stores
def test_a_folder_that_cannot_be_made_is_named(library, store):
    (library.directory / "indexes").touch()
    with pytest.raises(KgbuildError, match=r"indexes.*No facts are lost"):
        names(library, store)


@both_stores
def test_threads_share_an_index(library, store):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(names, [library] * 4, [store] * 4)) == [["a", "bb"]] * 4


def test_queries_during_an_ingest_see_whole_papers(tmp_path):
    for number in (1, 2, 3):
        text = f"Paper number {number}\n\nWe study firing. We kept the kiln at {number}00 °C.\n"
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    graph, counts, seen = Graph(tmp_path / "graph"), named_query("counts"), set()

    def query(report):
        for row in graph.sparql(counts.sparql) + graph.cypher(counts.cypher):
            seen.add((row["papers"], row["statements"], row["measurements"]))

    graph.ingest(tmp_path, models=RuleModels(), jobs=1, progress=query)
    assert seen - {(0, 0, 0)} == {(1, 1, 1), (2, 2, 2), (3, 3, 3)}


def test_old_snapshots_are_cleared_away(library):
    for name in "cdef":
        library.change(paper(name))
        names(library, "sparql")
    assert len(list(library.directory.glob("indexes/sparql/*/CURRENT"))) == 2


def stall(directory, store, stalled, function):
    """Query, and stop for good after the first call of a function."""
    writer = rdf._TripleWriter if store == "sparql" else arcade.VertexWriter
    owner = arcade if function == "query" else writer
    original = getattr(owner, function)

    def stalling(*arguments):
        original(*arguments)
        stalled.set()
        signal.pause()

    setattr(owner, function, stalling)
    names(Library(directory), store)


@contextmanager
def killed_after(function, library, store):
    context = multiprocessing.get_context("spawn")
    stalled = context.Event()
    process = context.Process(target=stall, args=(library.directory, store, stalled, function))
    process.start()
    try:
        assert stalled.wait(120)
        yield
    finally:
        process.kill()
        process.join()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signal.pause")
class TestAnotherProcess:
    def test_sparql_reads_the_last_whole_graph_during_an_update(self, library):
        names(library, "sparql")
        library.change(paper("c"), remove=["a"])
        with killed_after("write", library, "sparql"):
            assert names(library, "sparql") == ["a", "bb"]
        assert names(library, "sparql") == ["bb", "c"]

    def test_cypher_waits_for_an_update_and_mends_one_that_is_killed(self, library):
        names(library, "embedded")
        library.change(paper("c"), remove=["a"])
        with ThreadPoolExecutor() as pool:
            with killed_after("write", library, "embedded"):
                answer = pool.submit(names, library, "embedded")
                with pytest.raises(TimeoutError):
                    answer.result(0.3)
            assert answer.result() == ["bb", "c"]

    def test_a_cypher_reader_holds_up_no_other_and_its_death_costs_nothing(
        self, library, monkeypatch
    ):
        names(library, "embedded")
        monkeypatch.delattr(following, "map_paper")
        with killed_after("query", library, "embedded"):
            assert names(library, "embedded") == ["a", "bb"]
        assert names(library, "embedded") == ["a", "bb"]
