"""Against a real server. That it holds the right graph is tested in test_following.py."""

import shutil

import pytest

from kgbuild.errors import KgbuildError
from kgbuild.indexes.errors import QueryError
from kgbuild.indexes.following import SyncReport
from kgbuild.indexes.neo4j import _Server
from kgbuild.indexes.neo4j_query import query_neo4j
from tests.builders import make_graph, make_record
from tests.indexes.library import Library, paper, stored_graph
from tests.indexes.neo4j_server import PASSWORD, free_port, last_transaction

pytestmark = [pytest.mark.neo4j, pytest.mark.usefixtures("server")]

NOTHING = SyncReport(written=0, deleted=0)


def test_a_second_sync_writes_nothing(library):
    at_start = last_transaction()
    assert library.sync() == SyncReport(written=len(library.mapped_graph()[0]), deleted=0)
    after_first = last_transaction()
    assert library.sync() == NOTHING
    shutil.rmtree(library.directory / "indexes")
    assert library.sync() == NOTHING
    assert at_start != after_first == last_transaction()


def test_one_changed_node_is_one_write(library):
    library.sync()
    library.change(paper("a", year=2021))
    assert library.sync() == SyncReport(written=1, deleted=0)


def test_ids_are_unique_and_indexed(library, server):
    library.sync()
    constraints = server("SHOW CONSTRAINTS YIELD labelsOrTypes, properties")
    assert [["Paper"], ["id", "kgbuild_graph"]] in constraints
    assert [["Entity"], ["label"]] in server("SHOW INDEXES YIELD labelsOrTypes, properties")


def test_what_the_user_made_is_left_alone(library, server):
    library.sync()
    server("""
        MATCH (a:Paper {id: 'p-a'}), (b:Paper {id: 'p-bb'})
        CREATE (:Paper {id: 'p-bb', mine: true}), (note:Note)-[:ABOUT]->(b),
               (a)-[:MENTIONS]->(note)
        SET a:Read, a.stars = 5""")
    library.change(paper("a", title="Retitled", authors=()), remove=["bb"])
    library.sync()
    assert server("MATCH (p:Paper {id: 'p-bb'}) RETURN p.mine") == [[True]]
    kept = "MATCH (a:Paper:Read)-[:MENTIONS]->(:Note) RETURN a.title, a.stars, a.authors"
    assert server(kept) == [["Retitled", 5, None]]
    assert library.sync() == NOTHING


def test_another_graph_with_the_same_papers_is_left_alone(library, tmp_path):
    other = Library.create(tmp_path / "other", paper("a"), paper("c"))
    other.sync()
    library.sync()
    library.change(remove=["a", "bb"])
    library.sync()
    assert stored_graph(query_neo4j) == other.mapped_graph()
    assert other.sync() == NOTHING


@pytest.mark.parametrize(
    "loss",
    [
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Problem) DETACH DELETE n",
        "MATCH ()-[r:MEASURES]->() DELETE r",
    ],
)
def test_what_was_deleted_on_the_server_comes_back(library, server, loss):
    library.sync()
    server(loss)
    assert stored_graph(library.cypher("neo4j")) == library.mapped_graph()


@pytest.mark.parametrize("step", ["_write_nodes", "_write_links", "delete"])
@pytest.mark.parametrize("undone", [False, True])
def test_a_sync_that_is_cut_off_is_completed(library, monkeypatch, step, undone):
    library.sync()
    library.change(paper("a", problem="parsing"), paper("c"), remove=["bb"])
    original, calls = getattr(_Server, step), []

    def cut_off(*arguments):
        calls.append(original(*arguments))
        if len(calls) == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_Server, "batch_size", 5)
        patch.setattr(_Server, step, cut_off)
        library.sync()
    if undone:  # The graph is back as the ledger knows it, and the server is not.
        library.change(paper("a"), paper("bb", kelvin=1.6e-19), remove=["c"])
    assert stored_graph(library.cypher("neo4j")) == library.mapped_graph()


@pytest.mark.parametrize("statement", ["DROP USER nobody", "TERMINATE TRANSACTIONS 'none'"])
def test_administration_is_refused(statement):
    with pytest.raises(QueryError):
        query_neo4j(statement)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("NEO4J_URI", "bolt://127.0.0.1:{port}", "cannot be reached"),
        ("NEO4J_URI", "neo4j://127.0.0.1:{port}", "cannot be reached"),
        ("NEO4J_PASSWORD", f"{PASSWORD}-mistyped", "refused the user 'neo4j'"),
        ("NEO4J_DATABASE", "absent", "has no database 'absent'"),
    ],
)
def test_a_wrong_setting_gets_one_line(library, monkeypatch, capfd, name, value, message):
    monkeypatch.setenv(name, value.format(port=free_port()))
    for attempt in (library.sync, lambda: query_neo4j("RETURN 1")):
        with pytest.raises(KgbuildError, match=message) as caught:
            attempt()
        assert "\n" not in str(caught.value)
        assert PASSWORD not in str(caught.value)
    assert capfd.readouterr().err == ""


def test_the_commands_sync_and_query(kgbuild, tmp_path):
    graph = make_graph(tmp_path, {"a.txt": make_record("Firing clay", "We study sintering.")})
    titles = ("cypher", "--neo4j", "--format", "csv", "MATCH (p:Paper) RETURN p.title AS title")
    assert "Wrote" in kgbuild("neo4j", "sync", graph=graph).stdout
    assert "nothing was written" in kgbuild("neo4j", "sync", graph=graph).stdout
    assert kgbuild(*titles).stdout.splitlines() == ["title", "Firing clay"]
    graph.remove("a.txt")
    assert "Wrote 0 nodes" in kgbuild("neo4j", "sync", graph=graph).stdout
    assert kgbuild(*titles).stdout.splitlines() == ["title"]
