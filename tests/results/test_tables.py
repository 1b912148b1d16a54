import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.results import find_scores
from tests.results.papers import record_of, table

CAPTION = "Results on the AlphaSet test set."


def scores(*blocks, **paper):
    record = record_of(*blocks, **paper)
    return find_scores(record.paper, record.mentions)


def own(*blocks, **paper):
    found = scores(*blocks, **paper)
    return [(s.dataset, s.split, s.metric, s.value) for s in found if s.is_own]


def test_a_score_has_its_cell_as_evidence():
    record = record_of(
        table(CAPTION, "Model | F1", "OldNet [3] | 80.1", "NewNet (ours) | 82.5 ± 0.2")
    )
    quoted, ours = find_scores(record.paper, ())
    assert (quoted.model, quoted.value, quoted.is_own) == ("OldNet", 80.1, False)
    assert (ours.model, ours.dataset, ours.split, ours.is_own) == (
        "NewNet",
        "AlphaSet",
        "test",
        True,
    )
    assert ours.span.of(record.paper.text) == "82.5"
    assert ours.evidence.of(record.paper.text) == "82.5 ± 0.2"
    assert ours.context == f"Table 1: {CAPTION} | NewNet (ours) | F1"


@pytest.mark.parametrize(
    ("title", "prose", "rows"),
    [
        ("Tagging", "", ["This work | 70.5", "OldNet | 80.1"]),
        ("NewNet: Tagging", "", ["NewNet | 70.5", "OldNet | 80.1"]),
        ("Tagging", "We propose a gated tagger (GT).", ["GT | 70.5", "OldNet | 80.1"]),
        ("Tagging", "", ["OldNet (Author et al., 2001) | 80.1", "Gated | 70.5"]),
        ("Tagging", "", ["OldNet | 60.1", "Gated | **70.5**", "Human | 99.0"]),
        ("Tagging", "", ["OldNet (our implementation) | 80.1", "Ours | 70.5"]),
        ("Tagging", "", ["OldNet [1] | 60.1", "Ours | 70.5", "w/o gates | 71.0"]),
        ("Tagging", "", ["OldNet [1] | 60.1", "Ours | 69.0", "+ gates | 70.5"]),
    ],
)
def test_the_papers_own_row_need_not_be_the_best(title, prose, rows):
    found = own(prose, table(CAPTION, "Model | F1", *rows), title=title)
    assert found == [("AlphaSet", "test", "F1", 70.5)]


def test_a_table_of_others_has_no_own_row():
    assert scores(table(CAPTION, "Model | F1", "OldNet [1] | 60.1", "BigNet [2] | **70.5**")) == ()


def test_a_laboratorys_last_sample_is_no_system():
    rows = "Sample | Accuracy", "Oil | 98.1", "Wax | 99.2"
    assert scores(table("Recoveries on ABC-1.", *rows), opening="We used a column.") == ()
    assert len(scores(table("Results on ABC-1.", *rows))) == 2


def test_the_best_variant_and_the_best_ensemble_are_headlines():
    rows = "NewNet small | 9.1", "NewNet large | 7.2", "NewNet ensemble | 6.5"
    found = scores(table(CAPTION, "Model | Error", *rows), title="NewNet: Tagging")
    assert [(s.model, s.value) for s in found] == [("NewNet large", 7.2), ("NewNet ensemble", 6.5)]


def test_headers_name_data_sets_splits_and_metrics():
    header = "Model | AlphaSet dev F1 | BetaSet-100 Test Acc. | Time (s) | Params | Δ"
    rows = "OldNet [1] | 1.0 | 2.0 | 3.0 | 4.0 | 5.0", "Ours | 81.0 | 62.0 | 3.5 | 4.5 | 5.5"
    assert own("We test on AlphaSet and on BetaSet.", table("Results.", header, *rows)) == [
        ("AlphaSet", "dev", "F1", 81),
        ("BetaSet-100", "test", "accuracy", 62),
    ]


def test_a_cell_may_hold_two_scores():
    rows = "OldNet [1] | 60.0 / 70.0 | 1.0 / 2.0", "Ours | 61.5 / 71.5 | – / 72.5"
    assert own(table("Results on AlphaSet.", "Model | Dev EM / F1 | Test EM / F1", *rows)) == [
        ("AlphaSet", "dev", "EM", 61.5),
        ("AlphaSet", "dev", "F1", 71.5),
        ("AlphaSet", "test", "F1", 72.5),
    ]


def test_systems_may_head_the_columns():
    rows = "Data set | OldNet [1] | Ours", "AlphaSet | 70.1 | 71.2", "BetaSet | 60.1 | 59.2"
    assert own("We test on AlphaSet and on BetaSet.", table("Test accuracy.", *rows)) == [
        ("AlphaSet", "test", "accuracy", 71.2),
        ("BetaSet", "test", "accuracy", 59.2),
    ]


def test_parts_of_a_data_set_stay_apart():
    rows = "Model | Short | Long", "OldNet [1] | 70.1 | 60.1", "Ours | 71.2 | 61.2"
    assert own(table("Test accuracy on AlphaSet.", *rows)) == [
        ("AlphaSet", "test, short", "accuracy", 71.2),
        ("AlphaSet", "test, long", "accuracy", 61.2),
    ]


def test_a_part_keeps_its_words():
    rows = "Model | Out-of-domain set", "Ours | 71.2"
    assert own(table("F1 on AlphaSet.", *rows)) == [("AlphaSet", "out-of-domain", "F1", 71.2)]


def test_p_and_r_are_metrics_only_together():
    both = own(table(CAPTION, "Model | P | R", "Ours | 71.2 | 61.2"))
    assert [metric for _, _, metric, _ in both] == ["precision", "recall"]
    assert own(table(CAPTION, "Model | P", "Ours | 0.05")) == []


def test_directions_of_translation_are_data_sets():
    rows = "Model | en→de | English-French", "OldNet [1] | 20.1 | 30.1", "Ours | 21.2 | 31.2"
    assert own(table("BLEU on ABC’14.", *rows)) == [
        ("ABC 2014 En-De", None, "BLEU", 21.2),
        ("ABC 2014 En-Fr", None, "BLEU", 31.2),
    ]


def test_the_citing_sentence_completes_a_caption():
    prose = "We train on BetaSet. Table 1 gives the perplexity on the AlphaSet corpus."
    rows = "Model | Train | Test", "OldNet [1] | 99.0 | 120.1", "Ours | 90.0 | 110.5"
    assert own(prose, table("Results.", *rows)) == [("AlphaSet", "test", "perplexity", 110.5)]


def test_a_paper_may_define_its_metric():
    rows = "Model | WA", "OldNet [1] | 70.1", "Ours | 71.2"
    found = own("We report weighted accuracy (WA).", table(CAPTION, *rows))
    assert found == [("AlphaSet", "test", "weighted accuracy", 71.2)]


@pytest.mark.parametrize(
    "caption",
    [
        "Ablations on AlphaSet.",
        "Effect of depth on AlphaSet.",
        "Statistics of the AlphaSet corpus.",
        "Hyperparameters on AlphaSet.",
        "Results.",
    ],
)
def test_other_tables_are_no_leaderboards(caption):
    assert scores(table(caption, "Model | F1", "Plain | 70.1", "Ours | 71.2")) == ()


def test_columns_that_cannot_be_told_apart_give_nothing():
    rows = "Model | F1 | F1", "OldNet [1] | 70.1 | 60.1", "Ours | 71.2 | 61.2"
    assert scores(table(CAPTION, *rows)) == ()


WORDS = ["Ours", "F1", "Test", "AlphaSet", "+", "[1]", "(", "/", "–", "71.2", "0", "%", "†", "é"]
texts = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
rows = st.lists(texts, min_size=3, max_size=3).map(" | ".join)


@settings(max_examples=40, deadline=None)
@given(st.lists(rows, min_size=2, max_size=4), texts)
def test_any_score_is_printed_in_its_evidence(rows, prose):
    paper = record_of(
        f"{prose} we reach {prose}", table(f"F1. {CAPTION}", *rows, "Ours | 9.5 | 1")
    ).paper
    for score in find_scores(paper, ()):
        assert score.evidence.contains(score.span)
        assert float(score.span.of(paper.text)) == score.value


@pytest.mark.parametrize("header", ["Iron [mg/100 g DW]", "Yield (kg/ha)", "Melting (°C)"])
def test_a_physical_amount_is_no_score(header):
    caption = "RMSE on the AlphaSet test set."
    assert own(table(caption, "Model | Soil", "OldNet | 8.1", "Ours | 7.5"))
    assert own(table(caption, f"Model | {header}", "OldNet | 8.1", "Ours | 7.5")) == []
