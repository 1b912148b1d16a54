import re

import pytest

from tests.builders import make_graph, make_record

RECORD = make_record(
    "Firing [red]clay\x1b[2J",
    "We study clay sintering.",
    "We use a kiln lined with brick, and a saggar.",
    "The kiln had a temperature of 900 ± 5 °C.",
    problem="clay sintering",
    triples=[
        ("experimental-setup", None, "use", "kiln"),
        ("experimental-setup", "kiln", "lined with", "brick"),
        ("experimental-setup", None, "use", "saggar"),
    ],
    measurements=[("900 ± 5 °C", "kiln", "temperature")],
    authors=("First Author",),
    year=2001,
)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return make_graph(tmp_path_factory.mktemp("graph"), {"clay.pdf": RECORD, "clay.txt": RECORD})


@pytest.fixture(scope="module")
def paper(graph):
    with graph.catalog() as catalog:
        return next(catalog.linked_papers())


def test_a_paper_is_a_tree_with_its_measurements(kgbuild, graph, paper):
    printed = kgbuild("show", "clay.txt", graph=graph).stdout
    assert re.sub(r" +s[a-z0-9]{14}\n", "\n", printed).splitlines()[:13] == [
        "Firing [red]clay [2J",
        "First Author · 2001",
        f"clay.pdf, clay.txt · {paper.id}",
        "",
        "Contribution",
        "├─ Research problem",
        "│  └─ clay sintering",
        "└─ Experimental setup",
        "   ├─ use → kiln",
        "   │  └─ lined with → brick",
        "   └─ use → saggar",
        "",
        "Measurements",
    ]
    assert re.search(r"kiln +temperature +900 ± 5 °C .*1173.15 kelvin +1\n", printed)
    assert all(statement.id in printed for statement in paper.statements)


def test_every_id_shows_its_evidence(kgbuild, graph, paper):
    for thing in (*paper.statements, *paper.measurements, *paper.terms, *paper.entities):
        printed = kgbuild("show", thing.id, graph=graph).stdout
        assert thing.id in printed
        assert any(sentence.of(RECORD.paper.text) in printed for sentence in RECORD.paper.sentences)


def test_an_iri_from_a_query_is_an_id(kgbuild, graph):
    for row in graph.sparql("SELECT ?thing { {?thing orkgp:P31 []} UNION {[] orkgp:P32 ?thing} }"):
        assert "clay sintering" in kgbuild("show", row["thing"], graph=graph).stdout
