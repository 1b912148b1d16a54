import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.linking import blocking_tokens, is_close_match, name_key
from kgbuild.linking.abbreviations import Definition, find_definitions
from kgbuild.linking.generic import is_generic
from kgbuild.linking.glossary import Glossary, established_abbreviations
from kgbuild.linking.things import thing_name
from kgbuild.record import EntityKind

LOOK_ALIKES = [
    ("SQuAD 1.1", "SQuAD 2.0"),
    ("SQuAD 1.1", "SQuAD 11"),
    ("SQuAD", "SQuAD 2.0"),
    ("CIFAR-10", "CIFAR-100"),
    ("ROUGE-1", "ROUGE-2"),
    ("ROUGE-L", "ROUGE"),
    ("Co", "CO"),
    ("Co oxidation", "CO oxidation"),
    ("GaN", "GAN"),
    ("CoO", "COO"),
    ("C", "C++"),
    ("Fe²⁺", "Fe³⁺"),
    ("Na", "Na⁺"),
    ("α-tubulin", "β-tubulin"),
    ("sodium sulfate", "sodium sulfite"),
    ("butane", "butanal"),
    ("vitamin A", "vitamin"),
    ("graph model", "graph algorithm"),
    ("English to German", "German to English"),
    ("English-German translation", "German-English translation"),
    ("supervised learning", "unsupervised learning"),
]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Bi-LSTM", "BiLSTM", "biLSTMs", "bi‐LSTM model"),
        ("CIFAR-10", "CIFAR10", "the Cifar 10 data set"),
        ("SQuAD 1.1", "SQuAD v1.1", "SQuADv1.1", "squad1.1 dataset"),
        ("named-entity recognition", "Named Entity Recognition task"),
        ("summarisation", "Summarization"),
        ("language modelling", "language modeling"),
        ("nearest neighbours", "nearest neighbor"),
        ("F₁", "F1 score", "F-1"),
        ("CO₂", "CO2"),
        ("naïve Bayes", "Naive Bayes"),
        ("accuracies", "accuracy"),
        ("Adam", "the Adam optimiser"),
    ],
)
def test_variants_have_one_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(("first", "second"), LOOK_ALIKES)
def test_look_alikes_neither_merge_nor_match(first, second):
    assert name_key(first) != name_key(second)
    assert not is_close_match(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("relation extraction", "extracting relations"),
        ("text classification", "document categorization"),
        ("automatic summarization of text", "text summarization"),
        ("part-of-speech tagger", "part of speech tagging"),
        ("SRCN", "sparse random coding network"),
    ],
)
def test_paraphrases_match_and_share_a_blocking_token(first, second):
    assert is_close_match(first, second) and is_close_match(second, first)
    assert set(blocking_tokens(first)) & set(blocking_tokens(second))


@pytest.mark.parametrize("name", ["our model", "The samples", "test set", "x", "42", "it", "—"])
def test_generic_words_name_nothing(name):
    assert is_generic(name)


@pytest.mark.parametrize("name", ["LSTM", "deep learning", "In", "WE-Net", "language model"])
def test_names_are_not_generic(name):
    assert not is_generic(name)


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We use hidden Markov models (HMMs) here.", "HMM", "hidden Markov models"),
        ("It is a part-of-speech (POS) tagger.", "POS", "part-of-speech"),
        ("We add dimethyl sulfoxide (DMSO, 5 mL).", "DMSO", "dimethyl sulfoxide"),
        ("We study QA (question answering).", "QA", "question answering"),
    ],
)
def test_definitions(text, short, long):
    assert list(find_definitions(text)) == [Definition(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "It is shown below (Fig. 2).",
        "We use two models (CNN).",
        "An LSTM layer (LSTM).",
        "We give labeled and unlabeled attachment scores (LAS, UAS).",
    ],
)
def test_other_brackets_define_nothing(text):
    assert not list(find_definitions(text))


def key(prose, name, kind=EntityKind.METHOD):
    return Glossary(prose, established_abbreviations()).resolve(kind, name)[0]


def test_an_abbreviation_with_two_meanings_has_two_keys():
    assert key("We study speech recognition (SR).", "SR") == key("", "speech recognition")
    assert key("We study super-resolution (SR).", "SR") == key("", "super resolution")


def test_a_papers_own_definition_beats_the_established_one():
    assert key("", "CRFs") == key("", "conditional random field")
    assert key("We gave corticotropin-releasing factor (CRF).", "CRF") != key("", "CRF")


def test_a_data_set_meets_whether_or_not_it_is_spelled_out():
    prose = "We use Tiny Example Question Bank (TEQB) and convolutional neural networks (CNN)."
    for name, elsewhere in [("Tiny Example Question Bank", "TEQB"), ("CNN/Mail", "CNN / Mail")]:
        assert key(prose, name, EntityKind.DATASET) == key("", elsewhere, EntityKind.DATASET)


@given(st.text(st.sampled_from("aAsS 1.-()[]'é₂the")) | st.text(max_size=20))
def test_any_text_has_a_key(text):
    assert " " not in key(text, text).strip(" ") or any(map(str.isdigit, key(text, text)))
    assert all(blocking_tokens(text))
    assert is_generic(text) or name_key(text)


def test_a_data_sets_short_year_is_its_year():
    names = ["ACE05", "ACE-05", "ACE 2005", "ACE04", "CIFAR-10", "CIFAR 2010"]
    assert len({key("", name, EntityKind.DATASET) for name in names}) == 4


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("the 7 mM sodium acetate (NaOAc", "sodium acetate"),
        ("two hidden layers", "hidden layers"),
        ("word (Doe et al., 2001) vectors", "word vectors"),
        ("2-carene", "2-carene"),
        ("the layer has 3 units", None),
        ("x = y", None),
    ],
)
def test_a_measured_things_name(phrase, name):
    assert thing_name(phrase) == name
