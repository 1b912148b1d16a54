import json
import os
import signal
import subprocess
import sys

import pytest

from tests.builders import make_graph, make_record

TITLES = {
    "sparql": "SELECT ?title { ?p a orkgc:Paper; rdfs:label ?title; orkgp:P29 $year }",
    "cypher": "MATCH (p:Paper {year: $year}) RETURN p.title AS title",
}
both_languages = pytest.mark.parametrize("language", TITLES)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    records = {
        f"{year}.txt": make_record(title, "We study sintering.", problem="sintering", year=year)
        for year, title in [(2020, "Firing clay"), (2021, "Firing glass")]
    }
    return make_graph(tmp_path_factory.mktemp("graph"), records)


@pytest.fixture
def run(kgbuild, graph):
    return lambda *arguments: kgbuild(*arguments, graph=graph)


def rows(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def command(*arguments, first="pass"):
    program = f"{first}; from kgbuild.cli.main import main; main()"
    return [sys.executable, "-c", program, *map(str, arguments)]


@both_languages
def test_a_query_comes_as_an_argument_or_a_file(run, language, tmp_path):
    file = tmp_path / "query"
    file.write_text(TITLES[language] + "\n", encoding="utf-8-sig", newline="\r\n")
    for source in ([TITLES[language]], ["-f", file]):
        result = run(language, *source, "--param", "year=2021", "--format", "json")
        assert rows(result) == [{"title": "Firing glass"}]


@both_languages
def test_a_named_query_takes_parameters(run, language):
    named = (language, "--named", "papers-by-problem", "--format", "json")
    assert [row["file"] for row in rows(run(*named))] == ["2020.txt", "2021.txt"]
    assert rows(run(*named, "--param", "problem=2020")) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [("7", 7), ("1e-3", 0.001), ('"7"', "7"), ("true", True), ("a=b 'c", "a=b 'c"), ("", "")],
)
def test_a_value_is_json_or_else_text(run, text, value):
    result = run("sparql", "SELECT ($x AS ?y) {}", "--param", f"x={text}", "--format", "json")
    assert repr(rows(result)) == repr([{"y": value}])


def test_a_map_is_a_cell_of_json(run):
    result = run("cypher", "RETURN {a: true} AS map", "--format", "csv")
    assert result.stdout.splitlines() == ["map", '"{""a"": true}"']


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "Give one of"),
        (["ASK {}", "--named", "counts"], 2, "Give one of"),
        (["ASK {}", "--param", "year"], 2, "NAME=VALUE"),
        (["-f", "absent.rq"], 2, "absent.rq"),
        (["--named", "nope"], 1, "shared-problems"),
        (["ASK {"], 1, "line 1, column 6"),
    ],
)
def test_a_mistake_is_named(run, arguments, status, message):
    result = run("sparql", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_file_in_another_encoding_is_named(run, tmp_path):
    (tmp_path / "query.rq").write_text("ASK {}", encoding="utf-16")
    assert "query.rq is not UTF-8" in run("sparql", "-f", tmp_path / "query.rq").stderr


def test_java_is_quiet_and_leaves_no_files(graph, tmp_path):
    query = ("cypher", "RETURN 1 AS n", "--format", "json", "--graph", graph.directory)
    result = subprocess.run(command(*query), cwd=tmp_path, capture_output=True, text=True)
    assert (json.loads(result.stdout), result.stderr) == ([{"n": 1}], "")
    assert not list(tmp_path.iterdir())


def test_without_the_wheel_sparql_works_and_cypher_points_to_neo4j(graph):
    def attempt(*query):
        hidden = "import sys; sys.modules.update(jpype=None, arcadedb_embedded=None)"
        arguments = command(*query, "--graph", graph.directory, first=hidden)
        return subprocess.run(arguments, capture_output=True, text=True)

    assert "true" in attempt("sparql", "ASK {}").stdout
    refusal = attempt("cypher", "RETURN 1").stderr
    assert refusal.startswith("Error: ")
    assert "kgbuild cypher --neo4j" in refusal


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_ends_a_runaway_query(graph):
    join = " . ".join(f"?s{n} ?p{n} ?o{n}" for n in range(8))
    query = ("sparql", f"SELECT (COUNT(*) AS ?n) {{ {join} }}", "--graph", graph.directory)
    ctrl_c = (
        "import os, threading, kgbuild.cli.sparql, kgbuild.graph, kgbuild.indexes.rdf;"
        f"threading.Timer(1, os.kill, [os.getpid(), {signal.SIGINT:d}]).start()"
    )
    result = subprocess.run(command(*query, first=ctrl_c), capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"")
