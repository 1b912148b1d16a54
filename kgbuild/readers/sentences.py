"""Sentence boundaries: sentencex's, mended for the abbreviations and units of science."""

import re
from collections.abc import Iterator

import sentencex

from kgbuild.paper import Span

_ABBREVIATION = re.compile(
    r"(?:\b(?:[Ff]igs?|[Ee]qn?s?|Tabs?|[Rr]efs?|Secs?|Sects?|Suppl?|Nos?|[Vv]ols?|pp|cf|vs|viz"
    r"|approx|ca|e\.g|i\.e|w\.r\.t|Alg|App|Ch|Dr|Prof|St|cv|var|subsp)"
    r"|^(?:(?:Figure|Fig\.|Scheme|Step) ?)?\w?\d+)\.$"
)
# These may also end a sentence, and do if a capital follows.
_MAY_END = re.compile(r"\b(?:al|wt|at|spp?|etc|resp|no|Inc|Ltd|Co|Corp)\.$")
# sentencex takes a unit at a sentence's end ("at 300 K. The") for an initial or abbreviation.
_AFTER_UNIT = re.compile(r"\d ?[°µμ]?[A-Za-z]{1,3}\. (?=[A-Z][a-z]* )")
_WORDLIKE = re.compile(r"[^\W_]")


def split_sentences(paragraph: str) -> Iterator[Span]:
    """The sentences of one line of tidy text."""
    starts = {found["start_index"] for found in sentencex.get_sentence_boundaries("en", paragraph)}
    starts.update(match.end() for match in _AFTER_UNIT.finditer(paragraph))
    start = 0
    for end in sorted(starts):
        before = paragraph[max(start, end - 30) : end]
        if before.endswith(" ") and _is_boundary(before.rstrip(), paragraph[end : end + 8]):
            if _WORDLIKE.search(paragraph, start, end):
                yield Span(start, end - 1)
            start = end
    if _WORDLIKE.search(paragraph, start):
        yield Span(start, len(paragraph))


def _is_boundary(before: str, after: str) -> bool:
    if _ABBREVIATION.search(before):
        return False
    if _MAY_END.search(before):
        return after[:1].isupper()
    # A lower-case word goes on with the sentence, but "pH" and "mRNA" may begin one.
    return not re.match(r"[a-z]+(?![a-z]*[A-Z0-9])|[,;:)%]", after)
