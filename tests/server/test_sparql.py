"""The SPARQL 1.1 Protocol, and the clients that speak it."""

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, TURTLE, XML, SPARQLWrapper

from kgbuild.server.routes.sparql import accepted
from tests.server.serving import cause

TITLES = "SELECT ?title { ?paper a orkgc:Paper ; rdfs:label ?title } ORDER BY ?title"
GRAPH = "CONSTRUCT { ?paper rdfs:label ?title } { ?paper a orkgc:Paper ; rdfs:label ?title }"
EXPECTED = ["=Blowing glass", "Cool firing", "Hot firing"]
DIRECT = {"Content-Type": "application/sparql-query; charset=utf-8"}


def titles(results):
    return [binding["title"]["value"] for binding in results["results"]["bindings"]]


def test_get_and_both_kinds_of_post_agree(service):
    for response in (
        service.get("/sparql", params={"query": TITLES}),
        service.post("/sparql", data={"query": TITLES}),
        service.post("/sparql", content=TITLES, headers=DIRECT),
    ):
        assert response.headers["content-type"] == "application/sparql-results+json"
        assert titles(response.json()) == EXPECTED


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "sign"),
    [
        (TITLES, "application/sparql-results+xml", "application/sparql-results+xml", "<literal>"),
        (TITLES, "text/csv", "text/csv", "title\r\n"),
        (TITLES, "application/json;q=0.2, text/csv;q=0.9", "text/csv", "title\r\n"),
        (GRAPH, "*/*", "text/turtle", 'rdfs:label "Hot firing"'),
        (GRAPH, "application/n-triples", "application/n-triples", '#label> "Hot firing" .'),
    ],
)
def test_accept_chooses_the_format(service, query, accept, media_type, sign):
    response = service.get("/sparql", params={"query": query}, headers={"Accept": accept})
    assert response.headers["content-type"].startswith(media_type)
    assert sign in response.text


def test_accepted_types_come_by_quality_and_then_by_precision():
    assert accepted("*/*, a/b;q=0.5, c/d;q=0, E/F;charset=x") == ["e/f", "*/*", "a/b"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({}, 400, "exactly one query"),
        ({"params": {"query": ["ASK {}", "ASK {}"]}}, 400, "exactly one query"),
        ({"params": {"query": "SELECT ?x {\n ?x"}}, 400, "line 2"),
        ({"params": {"query": "ASK {}", "named-graph-uri": "urn:x"}}, 400, "no named graphs"),
        ({"params": {"query": TITLES}, "headers": {"Accept": "text/turtle"}}, 406, "text/csv"),
        ({"content": "ASK {}", "headers": {"Content-Type": "text/plain"}}, 415, "sparql-query"),
        ({"content": b"ASK {} #\xff", "headers": DIRECT}, 400, "UTF-8"),
    ],
)
def test_a_bad_request_is_explained(service, arguments, status, words):
    method = "POST" if "content" in arguments else "GET"
    assert words in cause(service.request(method, "/sparql", **arguments), status)


def test_updates_are_refused_however_they_are_sent(service):
    update = "DELETE WHERE { ?s ?p ?o }"
    for response in (
        service.get("/sparql", params={"query": update}),
        service.post("/sparql", data={"update": update}),
        service.post(
            "/sparql", content=update, headers={"Content-Type": "application/sparql-update"}
        ),
        service.post("/api/sparql", json={"query": update}),
    ):
        assert "read-only" in cause(response, 400)
    assert titles(service.get("/sparql", params={"query": TITLES}).json()) == EXPECTED


def test_service_and_load_reach_neither_the_network_nor_a_file(service, trap, tmp_path):
    secret = tmp_path / "secret.nt"
    secret.write_text('<urn:a> <urn:b> "hidden" .\n')
    for address in (trap, secret.as_uri()):
        for word, query in (
            ("SERVICE", f"SELECT * {{ SERVICE <{address}> {{ ?s ?p ?o }} }}"),
            ("SERVICE", f"ASK {{ FILTER EXISTS {{ service silent <{address}> {{ ?s ?p ?o }} }} }}"),
            ("LOAD", f"LOAD <{address}>"),
        ):
            assert f"{word} is refused" in cause(
                service.post("/sparql", data={"query": query}), 400
            )
        query = f"SELECT * FROM <{address}> {{ ?s ?p ?o }}"
        assert service.post("/sparql", data={"query": query}).json()["results"]["bindings"] == []


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("identifier", [None, "https://example.org/any"])
def test_rdflibs_store_queries_it(service, method, identifier):
    graph = rdflib.Graph(SPARQLStore(f"{service.base_url}/sparql", method=method), identifier)
    assert [str(row.title) for row in graph.query(TITLES)] == EXPECTED
    assert len(list(graph.subjects(rdflib.RDFS.label, rdflib.Literal("Hot firing")))) >= 1
    assert len(graph.query(GRAPH).graph) == 3
    assert len(graph) > 50


def test_sparqlwrapper_queries_it(service):
    def ask(query, return_format, method=GET, directly=False):
        wrapper = SPARQLWrapper(f"{service.base_url}/sparql", returnFormat=return_format)
        wrapper.setMethod(method)
        if directly:
            wrapper.setRequestMethod(POSTDIRECTLY)
        wrapper.setQuery(query)
        return wrapper.queryAndConvert()

    assert titles(ask(TITLES, JSON)) == EXPECTED
    assert titles(ask(TITLES, JSON, POST)) == EXPECTED
    assert titles(ask(TITLES, JSON, POST, directly=True)) == EXPECTED
    assert len(ask(TITLES, XML).getElementsByTagName("result")) == 3
    assert ask(TITLES, CSV).decode().splitlines() == ["title", *EXPECTED]
    assert len(ask(GRAPH, XML)) == 3
    assert len(rdflib.Graph().parse(data=ask(GRAPH, TURTLE))) == 3
    assert ask("ASK { ?s ?p ?o }", JSON)["boolean"] is True


def test_plain_rows_take_parameters_and_download_safely(service):
    query = "SELECT ?title { [] a orkgc:Paper ; rdfs:label ?title FILTER CONTAINS(?title, $word) }"
    body = {"query": query, "parameters": {"word": "glass"}}
    answer = service.post("/api/sparql", json=body).json()
    assert answer == {"columns": ["title"], "rows": [{"title": "=Blowing glass"}]}
    table = service.post("/api/sparql", json={**body, "format": "csv"})
    assert table.text == "title\r\n'=Blowing glass\r\n"
