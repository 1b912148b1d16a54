import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from kgbuild import Graph, KgbuildError
from kgbuild.stores.records import FORMAT_VERSION
from tests.builders import RuleModels, exported, make_graph, make_record, write_papers

TITLE = "Firing clay at low temperature"


def clay(degrees=900, title=TITLE, **metadata):
    quantity = f"{degrees} °C"
    return make_record(
        title, f"The kiln reached {quantity}.", measurements=[(quantity, "kiln")], **metadata
    )


def files(graph):
    with graph.catalog() as catalog:
        return sorted(paper.file for paper in catalog.papers())


def test_a_record_comes_back_as_it_went_in(tmp_path):
    record = clay(doi="10.0000/clay", authors=("First Author",))
    with make_graph(tmp_path, {"a.pdf": record}).records() as records:
        assert [records.record(paper_id) for paper_id in records.paper_ids()] == [record]


@pytest.mark.parametrize(
    ("best", "other"),
    [("b.nxml", "a.xml"), ("b.xml", "a.pdf"), ("b.pdf", "a.md"), ("b.md", "a.txt")],
)
def test_the_richer_format_gives_the_facts(tmp_path, best, other):
    graph = make_graph(tmp_path, {other: clay(1), best: clay(2)})
    assert files(graph) == [best]
    with graph.catalog() as catalog:
        assert catalog.find_paper(other).file == best


def test_a_later_version_beats_a_richer_format(tmp_path):
    versions = {"v1.xml": 1, "v10.txt": 10, "v2.pdf": 2}
    records = {name: clay(arxiv_id="0000.1", arxiv_version=v) for name, v in versions.items()}
    assert files(make_graph(tmp_path, records)) == ["v10.txt"]


def test_the_published_paper_beats_its_preprint(tmp_path):
    preprint = clay(arxiv_id="0000.1", arxiv_version=3)
    graph = make_graph(tmp_path, {"a.pdf": preprint, "b.pdf": clay(doi="10.0000/clay")})
    assert files(graph) == ["b.pdf"]


def test_every_order_gives_one_export(tmp_path):
    records = {
        "a.pdf": clay(1),
        "b.nxml": clay(2, doi="10.0000/b"),
        "c.nxml": clay(3, doi="10.0000/c"),
    }
    exports = {exported(make_graph(tmp_path / "at-once", records))}
    for order in permutations(records):
        for name in order:
            graph = make_graph(tmp_path / "".join(order), {name: records[name]})
            files(graph)  # The catalog follows each step.
        exports.add(exported(graph))
    assert len(exports) == 1
    assert files(graph) == list(records)


def test_removing_a_paper_regroups_the_rest(tmp_path):
    kept = {"a.pdf": clay(1), "b.nxml": clay(2, doi="10.0000/b")}
    graph = make_graph(tmp_path / "more", kept | {"c.nxml": clay(3, doi="10.0000/c")})
    graph.remove("c.nxml")
    assert exported(graph) == exported(make_graph(tmp_path / "fewer", kept))


def test_remove_leaves_no_orphan(tmp_path):
    graph = make_graph(tmp_path, {"a.pdf": clay(1), "a.nxml": clay(2)})
    graph.remove("a.pdf")
    bookkeeping = {"settings", "journal", "sqlite_sequence", "state", "changes"}
    for name in ("records.sqlite", "catalog.sqlite"):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            filled = {t for (t,) in tables if database.execute(f"SELECT 1 FROM {t}").fetchone()}
        assert filled <= bookkeeping


def test_a_newer_format_is_refused_untouched(tmp_path):
    graph = make_graph(tmp_path / "graph", {"a.pdf": clay()})
    with closing(sqlite3.connect(graph.directory / "records.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    papers = write_papers(tmp_path / "papers", 1)

    def contents():
        return {path: path.read_bytes() for path in graph.directory.iterdir()}

    before = contents()
    for action in (lambda: files(graph), lambda: graph.ingest(papers, models=RuleModels())):
        with pytest.raises(KgbuildError, match="Upgrade kgbuild"):
            action()
    assert contents() == before


def test_damaged_records_are_reported_and_kept(tmp_path):
    (tmp_path / "records.sqlite").write_bytes(b"rubble" * 1000)
    with pytest.raises(KgbuildError, match=r"records\.sqlite is damaged"):
        Graph(tmp_path).create()
    assert (tmp_path / "records.sqlite").read_bytes() == b"rubble" * 1000


def test_reading_makes_no_graph(tmp_path):
    with pytest.raises(KgbuildError, match="There is no graph"):
        files(Graph(tmp_path))
    assert not list(tmp_path.iterdir())
