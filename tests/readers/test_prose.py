"""The rules that all formats share: scripts, hyphens, sentences, names and identifiers."""

import re

import pytest

from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.identifiers import find_arxiv, find_doi
from kgbuild.readers.latex import from_latex
from kgbuild.readers.names import split_names
from kgbuild.readers.sentences import split_sentences
from kgbuild.readers.typography import Script, tidy, typeset


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("10{6} cells", "10⁶ cells"),
        ("3 × 10{−4} M", "3 × 10⁻⁴ M"),
        ("5 m{2} and 9.8 m/s{2}", "5 m² and 9.8 m/s²"),
        ("2 m s{-1}", "2 m s⁻¹"),
        ("R{2} of Ca{2+}", "R² of Ca²⁺"),
        ("by {13}C NMR", "by ¹³C NMR"),
        ("37 {o}C", "37 °C"),
        ("the 5{th} day", "the 5th day"),
        ("10{\ufffd3} M", "10⁻³ M"),
        ("in 2010{12} it", "in 2010 [12] it"),
        ("was 45{2} then", "was 45 [2] then"),
        ("at 5 mg{3} daily", "at 5 mg [3] daily"),
        ("at 300 K{2} only", "at 300 K [2] only"),
        ("at 37 °C{2} only", "at 37 °C [2] only"),
        ("over 5 m{12} of", "over 5 m [12] of"),
        ("of 10{3,4} mice", "of 10 [3,4] mice"),
        ("shown.{12,13} Others", "shown. Others"),
    ],
)
def test_raised_text_is_an_exponent_or_a_citation(marked, expected):
    parts = re.split("[{}]", marked)
    scripts = [Script.NORMAL, Script.RAISED] * len(parts)
    assert typeset(zip(parts, scripts, strict=False)) == expected


def test_tidy_keeps_superscripts_and_greek():
    assert tidy(" eﬃcient\xa0𝛼 of 10⁵\x07 µm at 5 ◦C\n") == "efficient α of 10⁵ µm at 5 °C"


@pytest.mark.parametrize(
    ("lines", "elsewhere", "expected"),
    [
        (["a dis-", "tant one"], "", "a distant one"),
        (["a log-", "linear one"], "log-linear", "a log-linear one"),
        (["a log-", "linear one"], "log and linear", "a log-linear one"),
        (["the out-", "put"], "out put", "the output"),
        (["pre-", "trained"], "pretrained", "pretrained"),
        (["a graph-", "based one"], "", "a graph-based one"),
        (["pre-", "and post-test"], "", "pre- and post-test"),
        (["10–", "20 mm of IL-", "6"], "", "10–20 mm of IL-6"),
        (["at https://example.org/my-", "code now"], "", "at https://example.org/my-code now"),
        (["at https://example.", "org/a/", "b_c."], "", "at https://example.org/a/b_c."),
        (["at https://example.org/a.", "We thank"], "", "at https://example.org/a. We thank"),
        (["at https://example.org/a", "together"], "", "at https://example.org/a together"),
    ],
)
def test_lines_are_joined(lines, elsewhere, expected):
    assert Hyphenation([elsewhere, *lines], typeset=True).join(lines) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["See Figs. 2 and Eq. (3) of Author et al. (2010).", "They agree."],
        ["It held 5 wt. % of salt at 300 K.", "Heating stopped."],
        ["We added vitamin C.", "Then E. coli and Bacillus sp. grew.", "pH was 7.", "10 died."],
        ["It works (Author, J. Sample. Lett. 2010).", "Does it?", 'A "stray quote.', "Yes."],
    ],
)
def test_sentences_are_split(expected):
    paragraph = " ".join(expected)
    assert [span.of(paragraph) for span in split_sentences(paragraph)] == expected


def test_inline_latex_becomes_text():
    assert from_latex(r"1.5\times10^{-3}\,\mu\mathrm{m}^2 \pm 2^\circ") == "1.5 × 10⁻³ μm² ± 2°"


def test_a_byline_holds_only_names():
    byline = "First A. Author¹*, PhD, Second van Writer [2] and Third Person"
    assert split_names(byline) == ["First A. Author", "Second van Writer", "Third Person"]
    assert split_names("Example University, Sample Town") == []


def test_identifiers_lose_what_surrounds_them():
    assert find_doi("(see https://doi.org/10.5555/S01(99)2-3).") == "10.5555/S01(99)2-3"
    assert find_arxiv("arXiv:0001.00001v3 [cs.CL]") == ("0001.00001", 3)
