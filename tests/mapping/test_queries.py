"""The right answers, in SPARQL. The indexes' tests hold each Cypher twin to the same rows."""

import re

import pytest

from kgbuild.indexes.rdf import RdfIndex
from kgbuild.mapping.queries import ParameterError, UnknownQueryError, named_queries, named_query
from tests.builders import catalog_of
from tests.mapping.samples import PAPERS


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with catalog_of(tmp_path_factory.mktemp("queries"), PAPERS) as catalog:

        def rows(name, values):
            query = named_query(name)
            return RdfIndex(catalog).query(query.sparql, query.bind(values))

        yield rows


@pytest.mark.parametrize("query", named_queries().values(), ids=named_queries())
def test_a_query_declares_its_parameters_and_needs_none(ask, query):
    for text in (query.sparql, query.cypher):
        assert set(re.findall(r"\$(\w+)", text)) == set(query.parameters)
    assert ask(query.name, {})


KELVIN = {"property": "Temp", "si_unit": "kelvin"}


@pytest.mark.parametrize(
    ("name", "values", "columns", "expected"),
    [
        ("counts", {}, "papers statements measurements results", [(3, 18, 9, 9)]),
        ("shared-problems", {}, "problem papers", [("question answering", 2)]),
        ("shared-datasets", {}, "dataset papers", [("ToyQA", 3)]),
        ("papers-by-problem", {"problem": "Question Ans"}, "file", ["c.pdf", "a.pdf", "b.pdf"]),
        ("papers-by-problem", {"problem": '") } #'}, "file", []),
        ("measurements-of-entity", {"entity": "water"}, "id", ["mbatha", "mbathb", "mbathc"]),
        (
            "measurements-in-range",
            {**KELVIN, "low": "300", "high": 400},
            "id",
            ["mbathc", "mbatha"],
        ),
        ("measurements-in-range", {**KELVIN, "low": 311}, "id", ["mbatha", "mbathb"]),
        ("measurements-in-range", {"si_unit": "second"}, "id", []),
        ("different-values", {}, "file value", [("a.pdf", 333.15), ("b.pdf", 450.0)]),
        ("evidence", {"id": "rf1b"}, "evidence page context", [("85.5", 2, "Table 1: ToyQA")]),
        ("sciqa-models", {"dataset": "toyqa"}, "model_name", ["ANet", "BNet", "CNet"]),
        ("sciqa-papers", {"dataset": "Toy"}, "file", []),
        ("sciqa-metrics", {"dataset": "ToyQA"}, "metric_name", ["Exact match", "F1"]),
        ("sciqa-top-scores", {}, "metric_name score", [("Exact match", 70.0), ("F1", 85.5)]),
        # Each metric has its own winner, and the quoted 99.0 is not one.
        ("sciqa-top-model", {"metric": "F1"}, "model_name score", [("BNet", 85.5)]),
        ("sciqa-top-model", {"metric": "exact match"}, "model_name score", [("ANet", 70.0)]),
        ("sciqa-datasets", {"problem": "question answering"}, "dataset_name", ["ToyQA"]),
        ("sciqa-code", {"model": "BNet"}, "code", ["https://example.org/b"]),
        ("sciqa-problems", {"field": "Chemistry"}, "problem_name", []),
    ],
)
def test_answers(ask, name, values, columns, expected):
    rows = [tuple(row[column] for column in columns.split()) for row in ask(name, values)]
    assert [row if len(row) > 1 else row[0] for row in rows] == expected


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(UnknownQueryError, match="shared-problems"):
        named_query("../vocabulary")


@pytest.mark.parametrize("values", [{"lo": 1}, {"low": "warm"}, {"low": "nan"}])
def test_a_bad_parameter_is_named(values):
    with pytest.raises(ParameterError, match="low"):
        named_query("measurements-in-range").bind(values)
