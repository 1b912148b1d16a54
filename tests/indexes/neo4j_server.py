"""A real Neo4j Community server on loopback, for the tests and the benchmark.

It needs Maven and Java 17 or later. The first start downloads 120 MB into the user's cache.
"""

import hashlib
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import neo4j
from platformdirs import user_cache_path

from kgbuild.indexes.neo4j_session import neo4j_session

POM = Path(__file__).with_name("pom.xml")
PASSWORD = "not-a-real-password"
START_SECONDS = 300

CONFIGURATION = """\
server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
server.directories.import=import
server.memory.pagecache.size=128m
db.tx_log.preallocate=false
"""
JAVA_OPTIONS = [
    "-Xmx768m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_server():
    """Start an empty server, and yield the NEO4J_* variables that reach it."""
    port = free_port()
    uri = f"bolt://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "neo4j.conf").write_text(CONFIGURATION.format(port=port))
        command = [
            "java",
            *JAVA_OPTIONS,
            *("-cp", _jars() / "*", "org.neo4j.server.CommunityEntryPoint"),
            *(f"--home-dir={home}", f"--config-dir={home}", "--console-mode"),
        ]
        with (home / "output").open("w") as output:
            server = subprocess.Popen(command, cwd=home, stdout=output, stderr=output)
        try:
            _wait_for_start(server, home / "output")
            _set_password(uri)
            yield {"NEO4J_URI": uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": PASSWORD}
        finally:
            server.kill()
            server.wait()


def last_transaction():
    """A token that changes whenever anything is written to the server that NEO4J_URI names."""
    with neo4j_session(neo4j.WRITE_ACCESS) as session:
        session.run("RETURN 1").consume()
        return session.last_bookmarks().raw_values


def _jars():
    version = hashlib.sha256(POM.read_bytes()).hexdigest()[:12]
    folder = user_cache_path("kgbuild") / f"neo4j-test-server-{version}"
    if not (folder / "complete").exists():
        goal = ["dependency:copy-dependencies", "-DincludeScope=runtime"]
        subprocess.run(
            ["mvn", "-B", "-q", "-f", POM, *goal, f"-DoutputDirectory={folder}"], check=True
        )
        (folder / "complete").touch()
    return folder


def _wait_for_start(server, output):
    deadline = time.monotonic() + START_SECONDS
    while "Started." not in output.read_text():
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"Neo4j did not start:\n{output.read_text()}")
        time.sleep(0.5)


def _set_password(uri):
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", "neo4j")) as driver:
        driver.execute_query(
            "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=PASSWORD, database_="system"
        )
