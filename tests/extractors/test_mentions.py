from importlib.resources import files
from pathlib import Path

import pytest

from kgbuild.extractors.mention_rules import completed
from kgbuild.extractors.mentions import MentionModelError, MentionTagger
from tests.builders import make_record


@pytest.fixture(scope="module")
def tagger():
    return MentionTagger(Path(str(files("kgbuild.models") / "mentions")))


def names(paper, mentions):
    return [(mention.span.of(paper.text), mention.kind) for mention in mentions]


def test_the_shipped_tagger_finds_each_kind(tagger):
    paper = make_record(
        None,
        "We address the problem of machine translation (Doe et al., 2001).",
        "Our model is based on recurrent neural networks [3].",
        "It improves the accuracy on the Blorp-7 dataset.",
    ).paper
    assert names(paper, tagger.find(paper)) == [
        ("machine translation", "problem"),
        ("recurrent neural networks", "method"),
        ("accuracy", "metric"),
        ("Blorp-7 dataset", "dataset"),
    ]


@pytest.mark.parametrize("sentences", [(), ("x",), ("[1]",)])
def test_next_to_no_text_has_no_mention(tagger, sentences):
    assert tagger.find(make_record(None, *sentences).paper) == ()


@pytest.mark.parametrize(
    ("sentence", "tagged", "whole"),
    [
        ("We use CIFAR-100 here.", "CIFAR", "CIFAR-100"),
        ("We use SQuAD 2.0 here.", "SQuAD", "SQuAD 2.0"),
        ("It gains on SQuAD 2.5% more.", "SQuAD", "SQuAD"),
        ("We use Multi-NLI.", "NLI", "Multi-NLI"),
        ("We use SQuAD-style data.", "SQuAD", "SQuAD"),
    ],
)
def test_a_name_is_never_cut_short(sentence, tagged, whole):
    record = make_record(None, sentence, mentions=[(tagged, "dataset")])
    paper = record.paper
    assert names(paper, completed(paper.text, paper.sentences, record.mentions)) == [
        (whole, "dataset")
    ]


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(MentionModelError, match=r"model\.safetensors"):
        MentionTagger(tmp_path)
