import numpy as np
import pytest

from kgbuild.extractors.ncg.lines import lines_of
from kgbuild.extractors.ncg.network import UNITS
from kgbuild.extractors.ncg.parsed import AN_EARLIER_TERM, HAS, THE_UNIT, Link, ParsedLine
from kgbuild.extractors.ncg.tree import candidate_triples, connected_triples
from kgbuild.neural.crf import Chunk
from kgbuild.paper import Metadata, Paper, Section, Span


def paper_of(*sentences):
    text = "\n".join(sentences)
    spans = tuple(Span(text.index(each), text.index(each) + len(each)) for each in sentences)
    sections = (Section(heading=None, level=1, sentences=spans),)
    return Paper(metadata=Metadata(), text=text, title=None, sections=sections)


def tree(*parses):
    """Each parse is a sentence, its units' probabilities, its phrases and its links."""
    paper = paper_of(*(parse[0] for parse in parses))
    lines = [
        ParsedLine(
            line=line,
            probability=0.9,
            units=np.array([units.get(unit, 0.0) for unit in UNITS]),
            phrases=[Chunk(0, 0)] * len(phrases),
            spans=[Span(0, len(p)).shifted(line.span.start + text.index(p)) for p in phrases],
            links=links,
        )
        for line, (text, units, phrases, links) in zip(lines_of(paper), parses, strict=True)
    ]
    triples = connected_triples(paper, candidate_triples(paper.text, lines), 0.3)
    return [(each.subject.label, each.predicate.label, each.object.label) for each in triples]


def test_a_users_text_is_spelled_like_the_tasks():
    printed = "Our state-of-the-art Bi-LSTM (Name et al., 2015) has β = 0.9 and 91.2% F1 [3, 4]."
    tokenised = "Our state - of - the - art Bi - LSTM has ? = 0.9 and 91.2 % F1 ."
    one, other = lines_of(paper_of(printed, tokenised))
    assert one.spelled == other.spelled


def test_a_term_whose_parent_is_unlikely_hangs_on_its_unit():
    links = [Link(0, 1, 2), Link(3, HAS, 0, 0.1), Link(THE_UNIT, HAS, 3, 0.1)]
    parse = ("A size of 32 is usual.", {"model": 1}, ["size", "of", "32", "usual"], links)
    assert tree(parse) == [
        ("Contribution", "has", "Model"),
        ("Model", "has", "size"),
        ("size", "of", "32"),
    ]


def test_a_subject_in_an_earlier_sentence_is_found_or_else_the_unit():
    earlier = [Link(AN_EARLIER_TERM, HAS, 0)]
    assert tree(
        ("Tagger (Name, 2019) one:", {"baselines": 1}, ["Tagger (Name, 2019) one"], earlier),
        ("It has rules.", {"baselines": 1}, ["rules"], earlier),
    )[1:] == [("Baselines", "has", "Tagger one"), ("Tagger one", "has", "rules")]


def test_a_paper_has_a_model_or_an_approach():
    links = [Link(THE_UNIT, HAS, 0)]
    found = tree(
        ("We add gates.", {"model": 0.9, "approach": 0.1}, ["gates"], links),
        ("We add noise.", {"model": 0.4, "approach": 0.6}, ["noise"], links),
    )
    assert {subject for subject, _, _ in found} == {"Contribution", "Model"}


@pytest.mark.parametrize(
    ("sentence", "phrase", "urls"),
    [
        ("Code, https://example.org/a-b/c_d.", "example.org/a", ["https://example.org/a-b/c_d"]),
        ("Code (example.org/tool) is free.", "example.org/tool)", ["https://example.org/tool"]),
        (
            "Code at http : // example.org / x .",
            "http : // example.org / x",
            ["http://example.org/x"],
        ),
        ("Our code is public.", "public", []),
        ("https://code.example.org/tool", "example.org/tool", []),
        ("We use the scripts at https://example.org/tool.", "example.org/tool", []),
    ],
)
def test_code_is_a_whole_url_of_the_papers_own_or_nothing(sentence, phrase, urls):
    found = tree((sentence, {"code": 1}, [phrase], [Link(THE_UNIT, HAS, 0)]))
    assert found == [("Contribution", "Code", url) for url in urls]


@pytest.mark.parametrize(
    ("sentences", "is_own"),
    [
        (["Our scripts can be found at git.example.org/a."], True),
        (["Code and models: https://git.example.org/a"], True),
        (["We release the software [2].", "https://git.example.org/a"], True),
        (["The pages were crawled.", "https://git.example.org/a"], False),
        (["We used the code available at https://git.example.org/a."], False),
        (["The authors' implementation is available at https://git.example.org/a."], False),
        (["The corpus is available at https://git.example.org/a."], False),
        (["Our code is available at https://example."], False),
    ],
)
def test_announced_code_is_found_without_the_models(sentences, is_own):
    urls = [each.object.label for each in connected_triples(paper_of(*sentences), [], 0.3)]
    assert urls == ["https://git.example.org/a"] * is_own


@pytest.mark.parametrize(
    ("ending", "unit"), [("on one GPU", "Experimental setup"), ("at most", "Hyperparameters")]
)
def test_hardware_makes_all_of_a_papers_hyperparameters_a_setup(ending, unit):
    units, links = {"hyperparameters": 0.5, "experimental-setup": 0.5}, [Link(THE_UNIT, HAS, 0)]
    assert tree(
        ("We use dropout.", units, ["dropout"], links),
        (f"We train for 9 epochs {ending}.", units, ["9 epochs"], links),
    ) == [("Contribution", "has", unit), (unit, "has", "dropout"), (unit, "has", "9 epochs")]


def test_a_result_that_only_names_something_is_left_out_with_its_unit():
    assert tree(("Our model wins.", {"results": 1}, ["Our model"], [Link(THE_UNIT, HAS, 0)])) == []
