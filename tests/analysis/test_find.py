import json

import pytest

from tests.builders import make_graph, make_record


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    record = make_record(
        "Placeholder kilns",
        "The bath had a temperature of 60 °C.",
        "The kiln had a temperature of 120–900 °C.",
        "The freezer had a temperature below −20 °C.",
        "The lid showed a temperature rise of 4 °C.",
        "The brick had a mass of 350 g.",
        "The card had a memory of 16 GB.",
        "The queue had a length of 320.",
        "The tile had a size of 5 × 5.",
        "The glaze was stirred at 45 °C.",
        "We fired them for 3 days.",
        measurements=[
            ("45 °C", "glaze", "stirred"),
            ("3 days", "them", "fired"),
            ("60 °C", "bath", "temperature"),
            ("120–900 °C", "kiln", "temperature"),
            ("below −20 °C", "freezer", "temperature"),
            ("4 °C", "lid", "temperature rise"),
            ("350 g", "brick", "mass"),
            ("16 GB", "card", "memory"),
            ("320", "queue", "length"),
            ("5 × 5", "tile", "size"),
        ],
    )
    return make_graph(tmp_path_factory.mktemp("find"), {"kilns.txt": record})


@pytest.fixture
def find(kgbuild, graph):
    def run(arguments):
        result = kgbuild("find", "--format", "json", *arguments.split(), graph=graph)
        return {row["entity"]: row for row in json.loads(result.stdout)}

    return run


@pytest.mark.parametrize(
    ("arguments", "entities"),
    [
        ("--property temperature --between 300 400 --unit K", {"bath", "kiln", "glaze"}),
        ("--property stirred", {"glaze"}),
        ("--property time", {None}),  # A pronoun names no entity.
        ("--between 140 140 --unit degF", {"bath"}),
        ("--between -80 -70 --unit °C", {"freezer"}),
        ("--between 1 5 --unit °C", {"lid"}),
        ("--between 1000 inf --unit K", {"kiln"}),
        ("--between 10 20 --unit GB", {"card"}),
        ("--between 300 400", {"queue"}),
        ("--unit kg", {"brick"}),
        ("--entity Tile", {"tile"}),
        ("--entity bath --property mass", set()),
    ],
)
def test_what_is_found(find, arguments, entities):
    assert set(find(arguments)) == entities


def test_a_row_is_shown_in_the_unit_asked_for_with_its_evidence(find):
    row = find("--entity bath --unit K")["bath"]
    assert (row["quantity"], row["value"], row["unit"], row["page"]) == ("60 °C", 333.15, "K", 1)
    assert row["evidence"] == "The bath had a temperature of 60 °C."


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--unit furlongs", 2, "unknown unit 'furlongs'"),
        ("--between 5 1 --unit K", 2, "lower one first"),
        ("--between nan 1", 2, "no value lies between"),
        ("--between 50 70 --unit C", 0, "--unit degC"),
        ("--between 50 70", 0, "add --unit"),
    ],
)
def test_a_mistake_is_explained(kgbuild, graph, arguments, status, message):
    result = kgbuild("find", *arguments.split(), graph=graph)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
