import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.extractors.folders import model_folder
from kgbuild.extractors.measeval.settings import MeasEvalSettings
from kgbuild.neural.encoders import Encoder, Runtime
from kgbuild.neural.pretrained import ModelError
from kgbuild.neural.tokens import WordTokenizer
from tests.small_encoder import MINILM

pytestmark = pytest.mark.models
FOLDER = model_folder(None, "measeval")


@pytest.fixture(scope="module")
def tokenizer():
    return WordTokenizer(MINILM)


def encoder(runtime):
    settings = MeasEvalSettings.load(FOLDER)
    return Encoder(settings.encoder, FOLDER / "weights.safetensors", runtime)


def test_int8_agrees_with_torch_on_padded_batches():
    tokenizer = WordTokenizer(MeasEvalSettings.load(FOLDER).encoder.base)
    sentences = ["The lake is 12 m deep .", "The old lake is 12 m deep .", "Yes"]
    inputs = [tokenizer.encode([f" {word}" for word in each.split()]) for each in sentences]
    fast, exact = (dict(encoder(Runtime(precision=p)).encode(inputs)) for p in ("int8", "fp32"))
    for index, tokens in enumerate(inputs):
        a, b = fast[index], exact[index]
        cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        assert len(cosines) == len(tokens.ids)
        assert cosines.mean() > 0.98


@given(st.lists(st.sampled_from([" a", ",", " thermoluminescence", " " + "x7" * 99]), max_size=90))
def test_windows_hold_every_word_once_and_fit(tokenizer, words):
    windows = tokenizer.windows(words, 20)
    assert [word for window in windows for word in words[window]] == words
    assert all(2 < len(tokenizer.encode(words[window]).ids) <= 22 for window in windows)


def test_other_base_weights_are_refused():
    with pytest.raises(ModelError, match="not the weights of sentence-transformers"):
        replace(MINILM, sha256="0" * 64).weights_file()


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_missing_gpu_is_named():
    with pytest.raises(ModelError, match="no CUDA GPU"):
        encoder(Runtime(device="cuda"))


def test_a_failed_download_says_how_to_supply_the_model(tmp_path):
    (tmp_path / "paper.txt").write_text("The lake is 12 m deep.")
    offline = {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", "from kgbuild.cli.main import main; main()", "ingest", "paper.txt"],
        cwd=tmp_path,
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "roberta-base" in done.stderr
    assert "HF_HOME" in done.stderr
    assert "Traceback" not in done.stderr
