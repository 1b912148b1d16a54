"""Both Cypher stores answer alike, and as SPARQL does."""

import pytest

from kgbuild.indexes.errors import QueryError, TooManyRowsError
from kgbuild.mapping.queries import named_queries
from tests.indexes.library import AWKWARD, Library
from tests.mapping.samples import PAPERS

NAMED_PARAMETERS = {
    "problem": "question answering",
    "entity": "WATER",
    "property": "temp",
    "si_unit": "kelvin",
    "low": "300",
    "high": "400",
    "id": "rf1b",
    "dataset": "toyqa",
    "metric": "F1",
    "model": "ANet",
    "field": "Science",
}


@pytest.fixture
def cypher(fixed_library, engine):
    return fixed_library.cypher(engine)


def test_every_named_query_agrees_with_its_sparql_twin(engine, tmp_path):
    library = Library.create(tmp_path, *PAPERS)
    cypher = library.cypher(engine)
    for name, query in named_queries().items():
        chosen = query.bind({key: NAMED_PARAMETERS[key] for key in query.parameters})
        assert library.sparql(query.sparql, chosen), name
        for parameters in (chosen, None):
            twin = library.sparql(query.sparql, parameters)
            rows = cypher(query.cypher, parameters)
            assert (rows.columns, rows) == (twin.columns, twin), name


def test_values_are_plain(cypher):
    rows = cypher("""
        MATCH (m:Measurement {id: 'm-bb'})
        RETURN 1 AS a, m.si_value AS b, true AS c, '7' AS d, m.nothing AS e, 1.0 / 0 AS f,
               [1, {x: 2.5}] AS g, date('2020-01-02') AS h""")
    expected = [1, 1.6e-19, True, "7", None, "inf", [1, {"x": 2.5}], "2020-01-02"]
    assert repr(list(rows[0].values())) == repr(expected)


def test_nodes_relationships_and_paths_are_plain(cypher):
    (row,) = cypher("""
        MATCH path = (a:InformationUnit)-[r:STATES]->(b:Term {label: 'Model a'})
        RETURN a, r, b, path""")
    assert row["b"] == {"labels": ["Term"], "properties": {"id": "t-a-method", "label": "Model a"}}
    assert row["r"] == {"type": "STATES", "properties": {"predicate": "uses"}}
    assert row["path"] == {"nodes": [row["a"], row["b"]], "relationships": [row["r"]]}


def test_an_empty_answer_keeps_its_columns(cypher):
    rows = cypher("MATCH (p:Paper {file: 'none'}) RETURN p.title AS title, p.year")
    assert (rows, rows.columns) == ([], ("title", "p.year"))


def test_a_parameter_is_only_ever_a_value(cypher):
    values = {"text": AWKWARD, "number": 1.6e-19, "list": [1, "a"]}
    assert cypher("RETURN $text AS text, $number AS number, $list AS list", values) == [values]


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("MATCH (n)\nRETRN n", None, "'RETRN'.* at line 2, column 1"),
        ("RETURN $missing", None, "missing"),
        ("RETURN nope(1)", None, "nope"),
        ("UNWIND [1, 0] AS n RETURN 1 / n", None, "by zero"),
        ("RETURN $x", {"x": 2**70}, r"\$x"),
        ("RETURN $x", {"x": object()}, r"\$x"),
        ("RETURN '\udce9'", None, "UTF-8"),
        (" ", None, "empty"),
    ],
)
def test_a_fault_gets_the_engines_message(cypher, query, parameters, message):
    with pytest.raises(QueryError, match=message):
        cypher(query, parameters)


def test_writes_are_refused(cypher):
    for statement in (
        "CREATE (:Paper)",
        "MATCH (p:Paper) DETACH DELETE p",
        "MATCH (p:Paper) CALL { WITH p SET p.file = 'x' } RETURN 1",
        "CREATE INDEX FOR (p:Paper) ON (p.year)",
    ):
        with pytest.raises(QueryError, match="read-only"):
            cypher(statement)
    assert cypher("MATCH (p:Paper) RETURN count(DISTINCT p.file) AS n") == [{"n": 3}]


def test_load_csv_is_refused(cypher, listener, tmp_path):
    file = tmp_path / "private.csv"
    file.write_text("private")
    for url in (listener, file.as_uri(), str(file)):
        for query in (
            "LOAD CSV FROM $url AS row RETURN row",
            "CALL { load /* a */ csv FROM $url AS row RETURN row } RETURN row",
        ):
            with pytest.raises(QueryError, match="LOAD CSV is refused"):
                cypher(query, {"url": url})
    assert cypher("RETURN 'LOAD CSV' AS words") == [{"words": "LOAD CSV"}]


def test_an_answer_is_whole_or_an_error(cypher):
    assert len(cypher("MATCH (p:Paper) RETURN p.id", limit=3)) == 3
    with pytest.raises(TooManyRowsError):
        cypher("MATCH (p:Paper) RETURN p.id", limit=2)
