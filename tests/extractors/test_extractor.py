"""The shipped models, on sentences that they were not trained on."""

import pytest

from kgbuild.extractors.extractor import Extractor
from kgbuild.neural.pretrained import ModelError
from kgbuild.readers import read_paper

pytestmark = pytest.mark.models


@pytest.fixture(scope="module")
def extract():
    extractor = Extractor()
    return lambda text: extractor.extract(read_paper("paper.txt", text.encode()))


def quantities(record):
    return [each.quantity.of(record.paper.text) for each in record.measurements]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The alloy was annealed at 450 °C for 2 h [14].", ["450 °C", "2 h"]),
        ("As in Section 3.1, we set the learning rate to 2e-5 (Name et al., 2018).", ["2e-5"]),
        ("Figure 4 compares DenseNet-121 with the systems of 2019.", []),
    ],
)
def test_quantities_are_told_from_other_numbers(extract, sentence, expected):
    assert quantities(extract(sentence)) == expected


def test_a_very_long_sentence_is_read_to_its_end(extract):
    filler = "the sediment was sieved and rinsed with care, " * 90
    record = extract(f"After 3 days, {filler}and then it was dried at 105 °C.")
    assert quantities(record) == ["3 days", "105 °C"]


def test_an_abstract_alone_gives_its_research_problem(extract):
    record = extract(
        "Cross-lingual entity linking is the task of grounding mentions in a foreign knowledge "
        "base. In this paper, we propose a character-level model for cross-lingual entity linking."
    )
    problems = [each.object.label for each in record.triples if each.unit == "research-problem"]
    assert "Cross-lingual entity linking" in problems


def test_a_folder_without_models_is_refused(tmp_path):
    with pytest.raises(ModelError, match="holds no model"):
        Extractor(tmp_path)
