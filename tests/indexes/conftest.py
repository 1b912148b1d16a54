import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import neo4j
import pytest

from tests.indexes.library import Library, paper
from tests.indexes.neo4j_server import PASSWORD, running_server


@pytest.fixture
def library(tmp_path):
    return Library.create(tmp_path, paper("a"), paper("bb", kelvin=1.6e-19))


@pytest.fixture(scope="session")
def fixed_library(tmp_path_factory):
    """For tests that change nothing, and so can share the indexes."""
    papers = paper("a", year=2020), paper("bb", kelvin=1.6e-19), paper("ccc", kelvin=299792458.0)
    return Library.create(tmp_path_factory.mktemp("graph"), *papers)


@pytest.fixture(scope="session")
def neo4j_environment():
    with running_server() as environment:
        yield environment


@pytest.fixture
def server(neo4j_environment, monkeypatch):
    """An empty Neo4j, and a function that runs a statement on it as its user would."""
    for name, value in neo4j_environment.items():
        monkeypatch.setenv(name, value)
    uri, auth = neo4j_environment["NEO4J_URI"], ("neo4j", PASSWORD)
    with neo4j.GraphDatabase.driver(uri, auth=auth, notifications_min_severity="OFF") as driver:
        driver.execute_query("MATCH (n) DETACH DELETE n")
        yield lambda statement: [row.values() for row in driver.execute_query(statement).records]


@pytest.fixture(params=["embedded", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def engine(request):
    """The name of each Cypher store in turn."""
    if request.param == "neo4j":
        request.getfixturevalue("server")
    return request.param


@pytest.fixture
def listener():
    """The URL of a web server of our own, which fails the test if anything calls it."""
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            calls.append(self.client_address)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        thread = threading.Thread(target=http.serve_forever, args=[0.01])
        thread.start()
        yield f"http://127.0.0.1:{http.server_port}/"
        http.shutdown()
        thread.join()
    assert not calls
