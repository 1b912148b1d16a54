import json

import pytest

from kgbuild.analysis.leaderboard import leaderboard
from kgbuild.analysis.review import Reviewer
from tests.builders import make_graph
from tests.results.papers import record_of, table


def paper(score, metric="F1", dataset="AlphaSet", split="test", baseline=None):
    rows = [f"OldNet [1] | {baseline}"] if baseline else []
    caption = f"Results on the {dataset} {split} set."
    return table(caption, f"Model | {metric}", *rows, f"NewNet (ours) | {score}")


@pytest.fixture
def graph_of(tmp_path):
    def build(*tables):
        records = {
            f"{number}.md": record_of(text, title=f"Tagging study {number}")
            for number, text in enumerate(tables)
        }
        return make_graph(tmp_path, records)

    return build


def board(graph, *columns, **options):
    with graph.catalog() as catalog:
        rows = leaderboard(catalog, **options)
    return [tuple(row[column] for column in columns or ("rank", "score")) for row in rows]


def test_ranks_are_within_a_split_and_ties_share_one(graph_of):
    graph = graph_of(paper(80.5), paper(95.5, split="dev"), paper(90.5), paper(90.5, "F-score"))
    assert board(graph, "split", "rank", "score") == [
        ("dev", 1, 95.5),
        ("test", 1, 90.5),
        ("test", 1, 90.5),
        ("test", 3, 80.5),
    ]


@pytest.mark.parametrize("metric", ["Error", "WER", "Perplexity", "RMSE"])
def test_less_of_a_loss_is_better(graph_of, metric):
    assert board(graph_of(paper(9.5, metric), paper(7.5, metric))) == [(1, 7.5), (2, 9.5)]


@pytest.mark.parametrize(
    ("papers", "expected"),
    [
        ([paper("91.5%"), paper(0.92), paper(0.57)], [(1, 92), (2, 91.5), (3, 57)]),
        ([paper(0.71), paper(0.92)], [(1, 0.92), (2, 0.71)]),
        ([paper(0.9, baseline=12.5), paper(30.5)], [(1, 30.5), (2, 0.9)]),
        ([paper(0.8, "Error (%)"), paper(30.5, "Error")], [(1, 0.8), (2, 30.5)]),
        ([paper(0.8, "Error"), paper(1.2, "Error")], [(1, 0.8), (2, 1.2)]),
        ([paper(0.08, "Error"), paper(7.5, "Error")], [(1, 7.5), (2, 8)]),
        ([paper(0.5, "Error"), paper(5.5, "Error")], [(1, 5.5), (None, 0.5)]),
        ([paper(0.9, "RMSE"), paper(85.5, "RMSE")], [(1, 0.9), (2, 85.5)]),
    ],
)
def test_fractions_and_percentages_are_on_one_scale(graph_of, papers, expected):
    assert board(graph_of(*papers)) == expected


def test_baselines_are_listed_on_request(graph_of):
    graph = graph_of(paper(80.5, baseline=82.5))
    assert board(graph, "model") == [("NewNet",)]
    assert board(graph, "model", "is_own", baselines=True) == [("OldNet", False), ("NewNet", True)]


def test_names_match_by_whole_words(graph_of):
    graph = graph_of(
        paper(1.5, "Acc", "PIX-10"), paper(2.5, "Acc", "PIX-100"), paper(3.5, "R-1", "PIX-10")
    )
    assert board(graph, "score", dataset="pix10", metric="accuracy") == [(1.5,)]
    assert board(graph, "score", dataset="pix", metric="Acc.") == [(1.5,), (2.5,)]
    assert board(graph, "score", metric="rouge") == [(3.5,)]
    assert board(graph, metric="ROUGE-2") == board(graph, dataset="%") == []


def test_corrections_reach_the_leaderboard(graph_of):
    graph = graph_of(paper(90.5, baseline=80.5), paper(85.5), paper(70.5))
    (first,), (second,), _ = board(graph, "id")
    Reviewer(graph.directory).edit(first, {"score": "0.6"})
    Reviewer(graph.directory).reject([second])
    assert board(graph) == [(1, 70.5), (2, 60)]
    assert board(graph, accepted_only=True) == [(1, 60)]


def test_the_command_prints_the_contracts_columns(graph_of, kgbuild):
    graph = graph_of(paper("0.92"), paper("91.5%"))
    best, _ = json.loads(kgbuild("leaderboard", "--format", "json", graph=graph).stdout)
    assert best.pop("id").startswith("r")
    assert best == {
        "file": "0.md",
        "title": "Tagging study 0",
        "dataset": "AlphaSet",
        "split": "test",
        "metric": "F1",
        "rank": 1,
        "score": 92,
        "printed": 0.92,
        "model": "NewNet",
        "is_own": True,
        "confidence": 0.95,
        "page": None,
        "evidence": "0.92",
        "context": "Table 1: Results on the AlphaSet test set. | NewNet (ours) | F1",
    }


def test_an_empty_answer_says_what_was_searched_for(graph_of, kgbuild):
    graph = graph_of(paper(80.5))
    result = kgbuild("leaderboard", "--dataset", "AlphoSet", "--metric", "F1", graph=graph)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == (
        "No results on the data set 'AlphoSet' with the metric 'F1' in this graph."
        " The nearest: AlphaSet.\n"
    )
