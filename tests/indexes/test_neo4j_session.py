"""Settings that are wrong before any Neo4j is reached."""

import socket
import threading

import pytest

from kgbuild.indexes import neo4j_session
from kgbuild.indexes.neo4j_session import Neo4jServerError


@pytest.mark.parametrize(
    "uri",
    [
        "",
        "127.0.0.1:7687",
        "http://neo4j:secret@127.0.0.1",
        "bolt://neo4j:secret@127.0.0.1",
        "neo4j://127.0.0.1?password=secret",
        "bolt://127.0.0.1:99999999",
        "bolt://neo4j:secret",
        "bolt://[::1",
    ],
)
def test_a_faulty_uri_is_not_repeated(library, monkeypatch, uri):
    monkeypatch.setenv("NEO4J_URI", uri)
    with pytest.raises(Neo4jServerError, match="Set NEO4J_URI") as caught:
        library.sync()
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("greeting", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b"SSH-2.0\r\n", b""])
def test_another_kind_of_server_gets_one_line(library, monkeypatch, greeting):
    def answer():
        with other.accept()[0] as connection:
            connection.sendall(greeting)
            while connection.recv(100):
                pass

    monkeypatch.setattr(neo4j_session, "_CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as other:
        threading.Thread(target=answer, daemon=True).start()
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{other.getsockname()[1]}")
        with pytest.raises(Neo4jServerError, match=r"^Neo4j at bolt://127.* NEO4J_URI\.$"):
            library.sync()
