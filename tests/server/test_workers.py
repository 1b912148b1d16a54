"""Queries that run too long or grow too large, and Cypher's refusals."""

import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.server.serving import cause, eventually, serving

RUNAWAY = {
    "sparql": "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }",
    "cypher": (
        "UNWIND range(1, 9999) AS a UNWIND range(1, 9999) AS b UNWIND range(1, 9999) AS c "
        "WITH a WHERE a + b + c < 0 RETURN count(a)"
    ),
}
COUNT = {
    "sparql": "SELECT (COUNT(?paper) AS ?papers) { ?paper a orkgc:Paper }",
    "cypher": "MATCH (paper:Paper) RETURN count(paper) AS papers",
}


def ask(client, language, query, **options):
    return client.post(f"/api/{language}", json={"query": query}, **options)


def count(client, language):
    return ask(client, language, COUNT[language]).json()["rows"][0]["papers"]


def started_worker(client, language):
    before = set(psutil.Process().children())
    assert count(client, language) == 3
    (worker,) = set(psutil.Process().children()) - before
    return worker


def test_the_service_answers_during_and_after_a_runaway_query(graph):
    with serving(graph, query_seconds=5) as client, ThreadPoolExecutor() as threads:
        worker = started_worker(client, "sparql")
        idle = worker.cpu_times().user
        runaway = threads.submit(client.get, "/sparql", params={"query": RUNAWAY["sparql"]})
        eventually(lambda: worker.cpu_times().user > idle + 0.1)

        assert client.get("/api/papers").json()["total"] == 3
        assert count(client, "sparql") == 3
        assert not runaway.done()

        assert "stopped after 5 s" in cause(runaway.result(), 504)
        assert not worker.is_running()
        assert count(client, "sparql") == 3


def test_a_runaway_cypher_query_is_stopped_too(graph):
    with serving(graph, query_seconds=4) as client:
        worker = started_worker(client, "cypher")
        assert "stopped after 4 s" in cause(ask(client, "cypher", RUNAWAY["cypher"]), 504)
        assert not worker.is_running()
        assert count(client, "cypher") == 3


def test_a_query_ends_when_its_client_leaves(graph):
    with serving(graph) as client:
        worker = started_worker(client, "sparql")
        with pytest.raises(httpx.ReadTimeout):
            ask(client, "sparql", RUNAWAY["sparql"], timeout=0.3)
        eventually(lambda: not worker.is_running(), seconds=10)


def test_stopping_the_service_ends_a_running_query(graph, capfd):
    with ThreadPoolExecutor() as threads:
        with serving(graph) as client:
            worker = started_worker(client, "sparql")
            idle, url = worker.cpu_times().user, f"{client.base_url}/sparql"
            options = {"params": {"query": RUNAWAY["sparql"]}, "timeout": 60, "trust_env": False}
            runaway = threads.submit(httpx.get, url, **options)
            eventually(lambda: worker.cpu_times().user > idle + 0.1)
        assert "stopping" in cause(runaway.result(), 503)
    assert not worker.is_running()
    assert "Traceback" not in capfd.readouterr().err


def test_an_answer_past_a_limit_is_refused_and_never_cut(graph):
    with serving(graph, answer_rows=10, answer_bytes=10_000) as client:
        everything = "SELECT * { ?s ?p ?o }"
        assert len(ask(client, "sparql", f"{everything} LIMIT 10").json()["rows"]) == 10
        assert "more than 10 rows" in cause(client.post("/sparql", data={"query": everything}), 400)
        long = f"SELECT ('{'x' * 10_000}' AS ?text) {{}}"
        assert "MB" in cause(ask(client, "sparql", long), 400)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_query_cannot_fill_the_memory(graph):
    doubling = " ".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(28))
    with serving(graph, query_memory_bytes=400 * 2**20) as client:
        query = f"SELECT (STRLEN(?v28) AS ?length) {{ BIND('x' AS ?v0) {doubling} }}"
        assert "too much memory" in cause(ask(client, "sparql", query), 500)
        assert count(client, "sparql") == 3


def test_queries_follow_corrections(graph):
    values = "SELECT ?value { [] qudt:value ?value }"
    with serving(graph) as client:
        assert {"value": 1200} in ask(client, "sparql", values).json()["rows"]
        fact = client.get("/api/papers/hot.txt").json()["measurements"][0]["id"]
        client.post(f"/api/facts/{fact}/reject")
        assert {"value": 1200} not in ask(client, "sparql", values).json()["rows"]


def test_cypher_reads_this_graph_and_nothing_else(service, trap, tmp_path):
    secret = tmp_path / "secret.csv"
    secret.write_text("hidden\n")
    for address in (trap, secret.as_uri()):
        query = f"LOAD CSV FROM '{address}' AS row RETURN row"
        assert "LOAD CSV is refused" in cause(ask(service, "cypher", query), 400)
    assert "read-only" in cause(ask(service, "cypher", "MATCH (n) DETACH DELETE n"), 400)
    assert "line 1" in cause(ask(service, "cypher", "MATCH (n RETURN n"), 400)
    body = {"query": "MATCH (p:Paper {year: $year}) RETURN p.file", "parameters": {"year": 2020}}
    assert service.post("/api/cypher", json=body).json()["rows"] == [{"p.file": "hot.txt"}]
    assert count(service, "cypher") == 3
