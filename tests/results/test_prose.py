import pytest

from kgbuild.results import find_scores
from tests.results.papers import record_of, table


def stated(*blocks, **paper):
    record = record_of(*blocks, **paper)
    found = find_scores(record.paper, record.mentions)
    return [(s.dataset, s.split, s.metric, s.value, s.is_own) for s in found]


@pytest.mark.parametrize(
    "sentence",
    [
        "We achieve an F1 score of 91.8 on the AlphaSet test set.",
        "Our model obtains 91.8% F1 on the AlphaSet test set, a gain of 1.2 F1.",
        "On the AlphaSet test set, NewNet reaches F1=91.8, up from 90.1 F1.",
        "Our F1 on the AlphaSet test set is 91.8.",
        "We obtain a test F1 of 91.8 on AlphaSet, which is 93.5% of the best.",
    ],
)
def test_a_sentence_states_a_score(sentence):
    assert stated(sentence, title="NewNet: Tagging") == [("AlphaSet", "test", "F1", 91.8, True)]


@pytest.mark.parametrize(
    "sentence",
    [
        "We achieve an improvement of 1.2 F1 on AlphaSet.",
        "We raise the score on AlphaSet by 1.2 F1.",
        "We obtain 1.2% accuracy improvement on AlphaSet.",
        "We obtain a gain in accuracy of 1.2% on AlphaSet.",
        "Without gates, we obtain 80.1 F1 on AlphaSet.",
        "Humans achieve 95.0 F1 on AlphaSet.",
        "Author et al. (2001) report 80.1 F1 on AlphaSet.",
        "We achieve 80.1 F1.",
    ],
)
def test_margins_ablations_and_others_are_no_headlines(sentence):
    assert stated(sentence) == []


def test_each_score_takes_its_own_data_set():
    assert stated("We achieve 80.1 F1 on AlphaSet and an accuracy of 0.92 on BetaSet.") == [
        ("AlphaSet", None, "F1", 80.1, True),
        ("BetaSet", None, "accuracy", 0.92, True),
    ]


def test_a_quoted_baseline_is_not_the_papers_own():
    sentence = "On AlphaSet we achieve 80.1 F1, while OldNet [3] obtains 82.3 F1."
    assert stated(sentence, mentions=[("OldNet", "method")]) == [
        ("AlphaSet", None, "F1", 80.1, True),
        ("AlphaSet", None, "F1", 82.3, False),
    ]


def test_prose_does_not_repeat_a_table():
    results = table("Test results on AlphaSet.", "Model | F1", "Ours | 0.801")
    assert stated("We achieve 80.1 F1 on AlphaSet.", results) == [
        ("AlphaSet", "test", "F1", 0.801, True)
    ]
