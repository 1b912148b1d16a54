import copy

import pytest

from kgbuild.exports.orkg.rules import violations

REQUEST = {
    "title": "A title",
    "research_fields": ["R11"],
    "identifiers": {"doi": ["10.1000.1/<a>"]},
    "publication_info": {"published_month": 12, "url": "https://example.org/a"},
    "authors": [{"name": "Placeholder", "identifiers": {"orcid": ["0000-0000-0000-000X"]}}],
    "observatories": ["00000000-0000-0000-0000-000000000000"],
    "organizations": [],
    "contents": {
        "resources": {"#r": {"label": "thing", "classes": ["Model"], "uri": "urn:thing"}},
        "literals": {"#n": {"label": "-0.5", "data_type": "xsd:decimal"}},
        "predicates": {"#p": {"label": "weighs"}},
        "lists": {"#all": {"label": "all", "elements": ["#r", "R1"]}},
        "contributions": [
            {
                "label": "Contribution 1",
                "statements": {"P16": [{"id": "#r", "statements": {"#p": [{"id": "#n"}]}}]},
            }
        ],
    },
}
NESTED = "contents contributions 0 statements P16 0"
ABSENT = object()


def test_a_request_that_meets_every_rule():
    assert violations(REQUEST) == []


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        *((key, ABSENT, "required") for key in ("title", "authors", "organizations")),
        ("title", " ", "blank"),
        ("title", "two\nlines", "one line"),
        ("title", "a\x00", "NUL"),
        ("title", "a" * 8165, "longer"),
        ("title", "𝛼" * 4083, "longer"),
        ("abstract", "text", "not permitted"),
        ("research_fields", [], "at least 1"),
        ("research_fields", ["R11", "R12"], "at most 1"),
        ("research_fields", ["Life Sciences"], "ORKG ID"),
        ("observatories", REQUEST["observatories"] * 2, "at most 1"),
        ("identifiers doi", ["https://doi.org/10.1000/a"], "DOI"),
        ("identifiers doi", ["10.0000/a"], "DOI"),
        ("identifiers doi", ["10.1000/a b"], "DOI"),
        ("publication_info published_month", 13, "12"),
        ("publication_info published_year", "2020", "integer"),
        ("authors 0 name", ABSENT, "required"),
        ("extraction_method", "GUESSED", "AUTOMATIC"),
        ("contents contributions", ABSENT, "required"),
        ("contents contributions 0 statements", {}, "at least 1"),
        ("contents resources #", {"label": "a"}, "temporary ID"),
        ("contents resources R1", {"label": "a"}, "temporary ID"),
        ("contents resources #n", {"label": "a"}, "#n is defined twice"),
        ("contents resources #r classes", ["Thing"], "reserved"),
        ("contents resources #r uri", "thing", "absolute"),
        ("contents predicates #p uri", "urn:thing", "twice"),
        ("contents literals #n label", "1.6e-19", "xsd:decimal"),
        ("contents literals #n data_type", "xsd:integer", "xsd:integer"),
        ("contents lists #all elements", ["#none"], "#none is not defined"),
        (f"{NESTED} id", "#none", "#none is not defined"),
        (f"{NESTED} id", "#n", "is a subject"),
        (f"{NESTED} statements #r", [{"id": "R1"}], "as a predicate"),
        (f"{NESTED} statements #p", [], "at least 1"),
    ],
    ids=lambda value: repr(value)[:40] if value is not ABSENT else "absent",
)
def test_a_broken_request_is_refused_with_its_reason(path, value, reason):
    *way, last = (int(key) if key.isdigit() else key for key in path.split())
    holder = request = copy.deepcopy(REQUEST)
    for key in way:
        holder = holder[key]
    if value is ABSENT:
        del holder[last]
    else:
        holder[last] = value
    [violation] = violations(request)
    assert reason in violation
