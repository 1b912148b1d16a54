import pickle
from io import BytesIO

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import QueryResultsFormat, Store
from rdflib.query import Result

from kgbuild.indexes.errors import NotAcceptableError, QueryError, TooManyRowsError
from kgbuild.indexes.rdf import RdfIndex
from tests.indexes.library import AWKWARD

PAPERS = "SELECT ?file ?year { ?p kg:file ?file OPTIONAL { ?p orkgp:P29 ?year } } ORDER BY ?file"


@pytest.fixture
def sparql(fixed_library):
    return fixed_library.sparql


@pytest.fixture
def serialize(fixed_library):
    with fixed_library.catalog() as catalog:
        yield RdfIndex(catalog).serialize


def test_values_are_plain(sparql):
    rows = sparql("""
        SELECT * { BIND(1 AS ?a) BIND(2.5 AS ?b) BIND(true AS ?c) BIND("7" AS ?d) BIND(kg:x AS ?e)
                   BIND(1e0/0 AS ?f) BIND("x"^^xsd:integer AS ?g) BIND(1/0 AS ?h) }""")
    expected = [1, 2.5, True, "7", "https://kgbuild.example/ontology#x", "inf", "x", None]
    assert repr([rows[0][name] for name in "abcdefgh"]) == repr(expected)


def test_numbers_keep_every_digit_and_compare(sparql):
    rows = sparql("SELECT ?v { ?m kg:siValue ?v FILTER(?v > 0) } ORDER BY ?v")
    assert [row["v"] for row in rows] == [1.6e-19, 300.5, 299792458.0]


def test_every_form_gives_rows(sparql):
    assert sparql("ASK { ?p a orkgc:Paper }") == [{"boolean": True}]
    (row,) = sparql("CONSTRUCT WHERE { ?p orkgp:P29 ?year }")
    assert row["object"] == 2020
    assert row in sparql("DESCRIBE kgr:p-a")


def test_an_empty_answer_keeps_its_columns_between_processes(sparql):
    rows = pickle.loads(pickle.dumps(sparql("SELECT ?b ?a { ?a kg:nothing ?b }")))
    assert (rows, rows.columns) == ([], ("b", "a"))


def test_a_declared_prefix_wins(sparql):
    assert sparql("PREFIX kg: <urn:> SELECT (kg:x AS ?x) {}") == [{"x": "urn:x"}]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?s {\n  ?s ?p $value }}", "line 2, column 1[78]"),
        ("SELECT ?s { ?s nope:x $value }", "line 1, column 2.: Prefix not found$"),
        ("SELECT (<urn:f>($value) AS ?x) {}", "urn:f"),
        ("", "line 1, column 1"),
    ],
)
def test_a_fault_is_placed_in_the_users_own_text(sparql, query, message):
    with pytest.raises(QueryError, match=message):
        sparql(query, {"value": "a long value\nof two lines"})


@pytest.mark.parametrize(
    "update",
    [
        "INSERT DATA { <urn:a> <urn:b> <urn:c> }",
        "# A comment\ndelete WHERE { ?s ?p ?o }",
        "DROP ALL",
        "LOAD <URL>",
    ],
)
def test_updates_are_refused(sparql, listener, update):
    with pytest.raises(QueryError, match="read-only"):
        sparql(update.replace("URL", listener))


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("SERVICE <URL> { ?s ?p ?o }", "SERVICE is refused"),
        ("sErViCe SILENT <URL> { ?s ?p ?o }", "SERVICE is refused"),
        ("# it's\nSERVICE # \"\n<URL> { ?s ?p ?o }", "SERVICE is refused"),
        ("BIND('#\\'' AS ?x) SERVICE <URL> { ?s ?p ?o }", "SERVICE is refused"),
        ("OPTIONAL { ?a :b\\# ?c } SERVICE <URL> { ?s ?p ?o }", "SERVICE is refused"),
        ("FILTER NOT EXISTS { SERVICE <URL> { ?s ?p ?o } }", "SERVICE is refused"),
        ("\\u0053ERVIC\\U00000045 <URL> { ?s ?p ?o }", "SERVICE is refused"),
        # The engine reads the keyword in each of these, though the standard's tokens hide it.
        ("SERVICE:x { ?s ?p ?o }", "error at line"),
        ("SERVICESILENT<URL> { ?s ?p ?o }", "error at line"),
        ("?a ?b trueSERVICE<URL> { ?s ?p ?o }", "error at line"),
        ("FILTER(1<2)SERVICE:x#>\n{ ?s ?p ?o }", "error at line"),
    ],
)
def test_service_is_refused(sparql, listener, pattern, message):
    with pytest.raises(QueryError, match=message):
        sparql(f"PREFIX : <URL> SELECT * {{ {pattern} }}".replace("URL", listener))


def test_the_word_service_is_free_elsewhere(sparql):
    rows = sparql("""PREFIX service: <urn:service#>  # SERVICE <urn:x> {}
        SELECT ?service ?load { BIND(service:SERVICE AS ?service) BIND("SERVICE {}" AS ?load) }""")
    assert rows == [{"service": "urn:service#SERVICE", "load": "SERVICE {}"}]


def test_from_fetches_nothing(sparql, listener):
    assert sparql(f"SELECT * FROM <{listener}> {{ ?s ?p ?o }}") == []


@settings(max_examples=30)
@given(st.text("\"'\\\n#$ {}u0041ex") | st.just(AWKWARD) | st.floats(-1e300, 1e300) | st.booleans())
def test_a_parameter_is_only_ever_a_value(fixed_library, value):
    rows = fixed_library.sparql("SELECT ($x AS ?a) ('$x' AS ?b) ($xx AS ?c) {}", {"x": value})
    assert rows == [{"a": value, "b": "$x", "c": None}]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [({"y": 1}, r"no parameter \$y"), ({"x": [1]}, "must be text"), ({"x": "\udce9"}, "UTF-8")],
)
def test_a_wrong_parameter_is_named(sparql, parameters, message):
    with pytest.raises(QueryError, match=message):
        sparql("SELECT ($x AS ?a) {}", parameters)


def test_an_answer_is_whole_or_an_error(sparql, serialize):
    assert len(sparql(PAPERS, limit=3)) == 3
    with pytest.raises(TooManyRowsError, match="more than 2 rows"):
        sparql(PAPERS, limit=2)
    for query in (PAPERS, "DESCRIBE kgr:p-a"):
        with pytest.raises(TooManyRowsError):
            serialize(query, ["*/*"], limit=2)


@pytest.mark.parametrize(
    ("accept", "media_type", "parser"),
    [
        (["*/*"], "application/sparql-results+json", "json"),
        (
            ["text/turtle", "application/sparql-results+xml"],
            "application/sparql-results+xml",
            "xml",
        ),
        (["text/*"], "text/csv", "csv"),
    ],
)
def test_solutions_are_serialized(serialize, accept, media_type, parser):
    answer = serialize(PAPERS, accept)
    rows = Result.parse(BytesIO(answer.body), format=parser)
    assert answer.media_type == media_type
    assert [(str(file), year and str(year)) for file, year in rows] == [
        ("a.pdf", "2020"),
        ("bb.pdf", None),
        ("ccc.pdf", None),
    ]


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * {}",
        "SELECT ?unbound {}",
        "SELECT * { FILTER(false) }",
        r"SELECT * { BIND('a\tb\n\"c\u2028'@en AS ?x) BIND(1.6e-19 AS ?y) BIND('' AS ?z) }",
        "ASK {}",
    ],
)
def test_counting_rows_changes_none(serialize, query):
    assert serialize(query, ["*/*"]).body == Store().query(query).serialize(
        format=QueryResultsFormat.JSON
    )


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"],
)
def test_triples_are_serialized(serialize, media_type):
    body = serialize("CONSTRUCT WHERE { ?m kg:siValue ?v }", [media_type]).body
    values = rdflib.Graph().parse(data=body, format=media_type).objects()
    assert sorted(value.toPython() for value in values) == [1.6e-19, 300.5, 299792458.0]


def test_an_unfit_media_type_lists_the_fit_ones(serialize):
    with pytest.raises(NotAcceptableError, match="text/csv"):
        serialize(PAPERS, ["text/turtle"])
