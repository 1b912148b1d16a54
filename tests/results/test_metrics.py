import pytest

from kgbuild.results import is_lower_better, is_share, usual_name
from kgbuild.results.metrics import metrics_in


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Acc.", "accuracy"),
        ("F₁", "F1"),
        ("F-measure", "F1"),
        ("Macro F1", "macro-F1"),
        ("F0.5", "F0.5"),
        ("Exact Match", "EM"),
        ("Bleu-4", "BLEU-4"),
        ("R-L", "ROUGE-L"),
        ("R@10", "recall@10"),
        ("Top-5 error", "error@5"),
        ("word error rate", "WER"),
        ("mAP", "MAP"),
        ("weighted accuracy", "weighted accuracy"),
    ],
)
def test_spellings_have_one_name(spelling, name):
    assert usual_name(spelling) == name
    assert usual_name(name) == name


def test_ordinary_words_are_no_metrics():
    assert metrics_in("We map each error of Net_EM to P, according to an exact rule.") == []


def test_direction_and_scale():
    metrics = ["F1", "ROUGE-2", "WER", "error@5", "PPL", "RMSE", "PSNR", "angular error"]
    assert [m for m in metrics if not is_lower_better(m)] == ["F1", "ROUGE-2", "PSNR"]
    assert [m for m in metrics if is_share(m)] == ["F1", "ROUGE-2", "WER", "error@5"]
