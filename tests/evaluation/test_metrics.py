import json

import pytest

from tests.corpora_samples import ROWS, measeval_corpus, ncg_corpus


@pytest.fixture
def scores(kgbuild):
    def run(*arguments):
        rows = json.loads(kgbuild("evaluate", *arguments, "--format", "json").stdout)
        return {row["name"]: row["score"] for row in rows}

    return run


@pytest.mark.parametrize(
    ("old", "new", "overall"),
    [
        ("", "", 1),
        ("4\t15\tT3-1\tcrater lake", "11\t15\tT3-1\tlake", (6 + 2 / 3) / 7),
        # A wrong span is two empty rows, and so is the relation that ends in it.
        ("4\t15\tT3-1\tcrater lake", "59\t66\tT3-1\twinters", 5 / 9),
        ('"unit": "m"', '"unit": "km"', 6 / 8),
        (', "mods": ["IsApproximate"]', "", 6 / 7),
        # Nothing counts in a set whose quantity matches none.
        ("31\t41\tT1-1\tabout 12 m", "55\t58\tT1-1\ttwo", 0),
    ],
)
def test_measeval_overlap_f1(scores, tmp_path, old, new, overall):
    gold = measeval_corpus(tmp_path / "gold")
    predicted = measeval_corpus(tmp_path / "predicted", ROWS.replace(old, new))
    assert scores("measeval", gold, predicted / "tsv")["Overall"] == round(overall, 4)


def test_ncg_counts_a_repeated_prediction_once_and_a_repeated_label_twice(scores, tmp_path):
    gold = ncg_corpus(tmp_path / "gold", {"sentences.txt": "2\n2\n6\n"})
    predicted = ncg_corpus(
        tmp_path / "predicted", {"sentences.txt": "6\n6\n", "triples/model.txt": "(a||b||c)\n"}
    )
    found = scores("ncg", gold, predicted)
    parts = {"Sentences": 2 / 4, "Phrases": 1, "Units": 4 / 5, "Triples": 8 / 9}
    assert {name: found[name] for name in parts} == pytest.approx(parts, abs=1e-4)
    assert found["Average"] == round(sum(parts.values()) / 4, 4)
    assert found["Triples: model"] == 0
    assert scores("ncg", gold, predicted, "--given", "sentences")["Sentences"] == 1


@pytest.mark.parametrize(("task", "write"), [("measeval", measeval_corpus), ("ncg", ncg_corpus)])
def test_a_folder_without_predictions_is_no_score_of_zero(kgbuild, tmp_path, task, write):
    (tmp_path / "empty").mkdir()
    result = kgbuild("evaluate", task, write(tmp_path / "gold"), tmp_path / "empty")
    assert result.exit_code == 1
    assert "empty" in result.stderr
