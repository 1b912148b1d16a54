import json

import pytest

from kgbuild.analysis.naming import describe
from kgbuild.linked import Review
from tests.builders import make_graph, make_record

SETUP = "experimental-setup"


def record(title, problem, batch):
    return make_record(
        title,
        f"We study {problem}.",
        f"We use Blorp with a batch size of {batch}.",
        "The kiln was held at 900 °C.",
        problem=problem,
        triples=[
            (SETUP, None, "use", "Blorp"),
            (SETUP, "Blorp", "with", "batch size"),
            (SETUP, "batch size", "of", batch),
        ],
        measurements=[("900 °C", "kiln")],
        mentions=[("Blorp", "method")],
    )


RECORDS = {
    "a.txt": record("Firing clay slowly", "clay firing", "32"),
    "b.txt": record("Baking pots quickly", "pot baking", "64"),
    "c.txt": record("Glazing tiles evenly", "clay firing", "16"),
}


@pytest.fixture
def graph(tmp_path):
    return make_graph(tmp_path / "graph", RECORDS)


@pytest.fixture
def review(kgbuild, graph):
    def run(*arguments):
        result = kgbuild("review", *arguments, graph=graph)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def paper(graph, name="a.txt"):
    with graph.catalog() as catalog:
        return catalog.paper(catalog.find_paper(name).id)


def facts(graph, name="a.txt"):
    linked = paper(graph, name)
    every = (*linked.statements, *linked.measurements, *linked.results)
    return {describe(linked, fact): fact for fact in every}


def entity(graph, name, label):
    return next(entity.id for entity in paper(graph, name).entities if entity.label == label)


def exported(kgbuild, graph):
    result = kgbuild("export", "--research-field", "R11", graph=graph)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_order_of_ingests_does_not_change_the_export(kgbuild, graph, tmp_path):
    for name in ("c.txt", "a.txt", "b.txt"):
        other = make_graph(tmp_path / "other", {name: RECORDS[name]})
        one_at_a_time = exported(kgbuild, other)
    assert "pot baking" in one_at_a_time
    assert one_at_a_time == exported(kgbuild, graph)


def test_corrections_outlive_removal_and_a_new_ingest(kgbuild, graph, review):
    before = exported(kgbuild, graph)
    review("reject", facts(graph)["(Experimental setup | use | Blorp)"].id)
    review("edit", facts(graph)["(kiln | 900 °C)"].id, "quantity=950 °C")
    review("split", "Blorp", "a.txt")
    corrected = exported(kgbuild, graph)

    graph.remove("a.txt")
    make_graph(graph.directory, {"a.txt": RECORDS["a.txt"]})

    assert exported(kgbuild, graph) == corrected != before
    assert "(Experimental setup | use | Blorp)" not in facts(graph)
    edited = facts(graph)["(kiln | 950 °C)"]
    assert (edited.quantity.si_value, edited.review) == (1223.15, Review.EDITED)
    assert entity(graph, "a.txt", "Blorp") != entity(graph, "b.txt", "Blorp")
    for _ in range(3):
        review("undo")
    assert exported(kgbuild, graph) == before


def test_a_merge_reaches_later_papers_and_a_split_takes_one_back(graph, review):
    review("merge", "pot baking", "problem:Clay Firing")
    make_graph(graph.directory, {"d.txt": record("Drying jugs gently", "pot baking", "8")})
    assert entity(graph, "d.txt", "clay firing") == entity(graph, "a.txt", "clay firing")
    review("split", "clay firing", "d.txt", "--as", "jug drying")
    assert entity(graph, "d.txt", "jug drying") != entity(graph, "b.txt", "clay firing")


def test_added_facts_are_marked_as_the_users(graph, review):
    review("add", "a.txt", "result", "dataset=Pots", "metric=F1", "score=91.5%")
    review("add", "a.txt", "measurement", "quantity=2 h", "entity=kiln", "--quote", "KILN was")
    output = review(
        *("add", "a.txt", "statement", "unit=Experimental setup"),
        *("subject=blorp", "predicate=runs on", "object=one core"),
    )
    added = {words: fact for words, fact in facts(graph).items() if fact.review is Review.ADDED}
    assert added.keys() == {"(Pots | F1 | 91.5)", "(kiln | 2 h)", "(Blorp | runs on | one core)"}
    assert added["(kiln | 2 h)"].evidence.text == "The kiln was held at 900 °C."
    assert added["(Blorp | runs on | one core)"].id in output

    review("edit", added["(Pots | F1 | 91.5)"].id, "score=92", "split=test")
    assert facts(graph)["(Pots | test | F1 | 92)"].review is Review.ADDED


def test_metadata(graph, review):
    review("edit", "a.txt", "year=2001", "authors=A. One; B. Two", "doi=https://doi.org/10.1/x")
    linked = paper(graph)
    assert (linked.metadata.year, linked.metadata.doi) == (2001, "10.1/x")
    assert linked.metadata.authors == ("A. One", "B. Two")
    assert linked.edited_metadata == ("authors", "doi", "year")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["accept", "KILN", "nope"], "has the ID 'nope'"),
        (["edit", "KILN", "quantity=hot"], "not one quantity"),
        (["edit", "KILN", "quantity=1,5 2,5"], "not one quantity"),
        (["edit", "KILN", "colour=red"], "choose from quantity, entity, property"),
        (["edit", "KILN", "entity=\x1b[2J"], "not text"),
        (["edit", "USE", "object="], "cannot be empty"),
        (["edit", "USE", "subject=batch size"], "cannot be its subject"),
        (["edit", "a.txt", "year=soon"], "four digits"),
        (["add", "a.txt", "result", "dataset=Pots"], "needs: metric, score"),
        (["add", "a.txt", "result", "dataset=P", "metric=F1", "score=nan"], "is a number"),
        (["add", "a.txt", "statement", "unit=code", "object=javascript:x"], "https://"),
        (["add", "a.txt", "measurement", "quantity=1 h", "--quote", "oven"], "No sentence"),
        (["merge", "Blorp", "kiln"], "one kind"),
        (["merge", "Blorpp", "kiln"], "The nearest: Blorp"),
        (["split", "pot baking", "a.txt"], "No entity in a.txt"),
        (["undo"], "no correction"),
    ],
)
def test_a_refused_correction_stores_nothing(kgbuild, graph, review, arguments, message):
    known = facts(graph)
    ids = {
        "KILN": known["(kiln | 900 °C)"].id,
        "USE": known["(Experimental setup | use | Blorp)"].id,
    }
    result = kgbuild("review", *(ids.get(word, word) for word in arguments), graph=graph)
    assert result.exit_code == 1
    assert message in result.stderr
    assert json.loads(review("list", "--format", "json")) == []
