import json

import pytest

from tests.builders import make_graph, make_record


def record(title, problem, *methods):
    return make_record(
        title,
        f"We study {problem} with {', '.join(methods)}.",
        problem=problem,
        mentions=[(method, "method") for method in methods],
        triples=[("model", None, "has", method) for method in methods],
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    records = {
        "asked.txt": record("Asked", "relation extraction", "Common", "Rare"),
        "common1.txt": record("Common one", "pot baking", "Common"),
        "common2.txt": record("Common two", "tile glazing", "Common"),
        "rare.txt": record("Rare", "jug drying", "Rare"),
        "paraphrase.txt": record("Paraphrase", "extracting relations", "Alone"),
        "stranger.txt": record("Stranger", "bird song", "Unique"),
    }
    return make_graph(tmp_path_factory.mktemp("graph"), records)


def test_rare_entities_count_more_and_each_answer_has_its_reasons(kgbuild, graph):
    rows = json.loads(kgbuild("related", "asked", "--format", "json", graph=graph).stdout)
    assert [(row["file"], row["shared"]) for row in rows] == [
        ("paraphrase.txt", ["relation extraction ≈ extracting relations"]),
        ("rare.txt", ["Rare"]),
        ("common1.txt", ["Common"]),
        ("common2.txt", ["Common"]),
    ]
    assert all(0 < row["score"] <= 1 for row in rows)


def test_an_empty_answer_says_what_was_searched_for(kgbuild, graph):
    result = kgbuild("related", "stranger", graph=graph)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "stranger.txt" in result.stderr
