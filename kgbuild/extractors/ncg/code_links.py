"""Where a paper says that its code is, as whole URLs.

The training texts lack footnotes, where most such links stand, so a rule assists the models.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from kgbuild.paper import Paper, Span
from kgbuild.record import CONTRIBUTION, InformationUnit, Phrase, Triple

CODE = Phrase("Code")
_RULE_CONFIDENCE = 0.8  # Set, not estimated: the rule has no score of its own.
_URL = re.compile(
    r"(?:https?://(?:[\w-]+\.)+[a-z]{2,}|\b(?:[\w-]+\.)+[a-z]{2,}(?=/))(?:[/:][^\s<>\"(),;]*[\w/])?"
)
_REPOSITORY = re.compile(r"\bgit|bitbucket")
_SOFTWARE = re.compile(r"\b(?:code(?:s|base)?|implementations?|software|scripts)\b", re.I)
_OFFERED = re.compile(r"\b(?:our|available|released?|published|open-?sourced|found)\b|: *$", re.I)
_BORROWED = re.compile(
    r"\b(?:we (?:\w+ )?(?:use|adopt|follow|employ|modif|obtain|buil|r[au]n)\w*|using|based on"
    r"|their|authors?(?=['’])|original|official|provided by|taken from)\b",
    re.I,
)


def code_triples(paper: Paper, modelled: Iterable[Triple]) -> list[Triple]:
    """One for each URL that the paper announces as its code, or that the models marked as such."""
    own = (each for each in modelled if _speaks_of_own_code(each.sentence.of(paper.text)))
    whole = (each for triple in own for each in _with_url(paper.text, triple))
    surest_last = sorted([*whole, *_announced(paper)], key=lambda each: each.confidence)
    by_url = {each.object.label: each for each in surest_last}
    return sorted(by_url.values(), key=lambda each: (each.sentence, each.object.label))


def _speaks_of_own_code(words: str) -> bool:
    """The models take any URL for the paper's code, though most cite the tools of others."""
    words = _URL.sub("", words)
    return bool(_SOFTWARE.search(words)) and not _BORROWED.search(words)


def _with_url(text: str, triple: Triple) -> Iterator[Triple]:
    """Code is a whole URL, or nothing. In tokenised text, the phrase is a URL with spaces."""
    span, sentence = triple.object.span, triple.sentence
    for found in _URL.finditer(text, sentence.start, sentence.end):
        if span and Span(*found.span()).overlaps(span) and found.end() >= span.end:
            span = Span(*found.span())
    if span and (url := _URL.search(re.sub(r"\s", "", span.of(text)))):
        yield replace(triple, object=Phrase(_address(url.group()), span))


def _announced(paper: Paper) -> Iterator[Triple]:
    text = paper.text
    for before, sentence in pairwise([None, *paper.sentences]):
        if not sentence or not (url := _URL.search(text, sentence.start, sentence.end)):
            continue
        lead = text[sentence.start : url.start()]
        is_bare = not lead and _REPOSITORY.search(url.group())
        if is_bare and before and not _URL.search(before.of(text)):
            lead = before.of(text)  # As in a footnote to the last sentence.
        if _speaks_of_own_code(lead) and _OFFERED.search(lead):
            yield Triple(
                unit=InformationUnit.CODE,
                subject=Phrase(CONTRIBUTION),
                predicate=CODE,
                object=Phrase(_address(url.group()), Span(*url.span())),
                sentence=sentence,
                confidence=_RULE_CONFIDENCE,
            )


def _address(url: str) -> str:
    url = re.sub("[˜∼]", "~", url)  # As TeX prints it.
    return url if "://" in url else f"https://{url}"
