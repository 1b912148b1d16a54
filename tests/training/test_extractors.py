import json
from dataclasses import asdict

import pytest
import torch
from safetensors.torch import load_file

from kgbuild.extractors.ncg.network import PREDICATE, TERM, UNITS
from kgbuild.extractors.ncg.parsed import THE_UNIT, Link
from kgbuild.neural.settings import Tuning
from kgbuild.training.loop import fit
from kgbuild.training.measeval_data import read_passages
from kgbuild.training.ncg_data import read_labelled_papers
from tests.corpora_samples import NCG_FILES, ROWS, measeval_corpus, ncg_corpus
from tests.small_encoder import MINILM

TINY = {"base": asdict(MINILM), "layers": 1, "frozen_layers": 0, "epochs": 40, "head_rate": 0.005}


@pytest.mark.models
@pytest.mark.parametrize(
    ("task", "write", "settings"),
    [
        ("measeval", measeval_corpus, {"encoder": TINY, "tagger_layers": 1}),
        ("measeval", measeval_corpus, {"encoder": TINY, "tagger_layers": 1, "roles": "vector"}),
        ("ncg", ncg_corpus, {"parser": TINY, "parser_negatives": 2}),
    ],
)
def test_a_model_can_learn_a_tiny_corpus_by_heart(
    kgbuild, tmp_path, monkeypatch, task, write, settings
):
    monkeypatch.setenv("KGBUILD_CACHE", str(tmp_path / "cache"))
    (tmp_path / "tiny.json").write_text(json.dumps(settings))
    data = write(tmp_path / "data")
    options = ["--dev", data, "-o", tmp_path / "models", "--settings", tmp_path / "tiny.json"]
    overall = kgbuild("train", task, "--train", data, data, *options).stdout.splitlines()[2]
    assert float(overall.split()[1]) > 0.9


def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(tmp_path):
    def train(output, stop_at=None):
        weight = torch.nn.Parameter(torch.zeros(3))

        def batches(epoch, rng):
            if epoch == stop_at:
                raise KeyboardInterrupt
            seen.append(epoch)
            return [rng.random() for _ in range(4)]

        fit(
            adapters={},
            heads={"weight": weight},
            batches=batches,
            loss=lambda target: (weight - target * torch.rand(3)).square().sum(),
            tuning=Tuning(epochs=3, head_rate=0.1),
            output=tmp_path / output,
        )
        return load_file(tmp_path / output)["weight"].tolist()

    seen = []
    with pytest.raises(KeyboardInterrupt):
        train("stopped.safetensors", stop_at=2)
    assert train("stopped.safetensors") == train("unbroken.safetensors")
    assert seen == [0, 1, 2, 0, 1, 2]


@pytest.mark.parametrize(
    ("old", "new"),
    [("22\t27", "x\t27"), ("22\t27", "220\t270"), ("MeasuredProperty", "Thing"), ('"T1-1"}', "")],
)
def test_a_malformed_annotation_is_named_with_its_line(kgbuild, tmp_path, old, new):
    data = measeval_corpus(tmp_path, ROWS.replace(old, new))
    result = kgbuild("train", "measeval", "--train", data, "--dev", data, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "a.tsv, line 3" in result.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [("sentences.txt", "2\n99"), ("entities.txt", "\nChunking"), ("triples/model.txt", "\n(a||b)")],
)
def test_a_malformed_label_is_named_with_its_line(kgbuild, tmp_path, name, text):
    data = ncg_corpus(tmp_path, {name: text})
    result = kgbuild("train", "ncg", "--train", data, "--dev", data, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert f"{name.split('/')[-1]}, line 2" in result.stderr


def test_the_known_quirks_of_the_labels_change_nothing(tmp_path):
    quirks = {
        "entities.txt": NCG_FILES["entities.txt"].replace(
            "9\t19\tbatch size", "8\t18\tbatch size\t\n"
        ),
        "triples/hyperparameters.txt": (
            "(Hyperparameters||use|| batch size )\n\n(batch size||of||32)\n(a||||)"
        ),
        "triples/models.txt": "",
    }
    [paper] = read_labelled_papers(ncg_corpus(tmp_path, quirks))
    assert [each.is_contribution for each in paper] == [True, False, False, False, True]
    assert UNITS[paper[-1].unit] == "hyperparameters"
    assert [phrase.type for phrase in paper[-1].phrases] == [PREDICATE, TERM, PREDICATE, TERM]
    assert paper[-1].links == [Link(THE_UNIT, 0, 1), Link(1, 2, 3)]


def test_one_marked_span_can_serve_two_quantities(tmp_path):
    (tmp_path / "own.txt").write_text("# Note\n{E1,2|It} is {Q1|2 m} {P1|long} and {Q2|3 kg}.\n")
    [passage] = read_passages(tmp_path / "own.txt")
    assert [[each.span.of(passage.text) for each in g.values()] for g in passage.groups()] == [
        ["It", "2 m", "long"],
        ["It", "3 kg"],
    ]
