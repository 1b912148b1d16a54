"""A paper as the contribution models see it: its title, headings and sentences, in order.

The task's text is tokenised, lacks citations and section numbers, and has "?" for every symbol
beyond ASCII. A user's text is not like that, so both are brought to one spelling.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgbuild.neural.heads import Floats
from kgbuild.neural.tokens import split_words
from kgbuild.paper import Paper, Span

_CITATION = re.compile(
    r"\([^()]{0,200}[A-Za-z.],? (?:19|20)\d\d[a-z]?(?:[,;][^()]{0,200})?\)"
    r"|\[[^\[\]]{0,200}[A-Za-z.],? (?:19|20)\d\d[a-z]?\]"
    r"|\((?:19|20)\d\d[a-z]?\)|\[[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*\]"
)
_SECTION_NUMBER = re.compile(r"(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.? (?=[A-Z])")
_ASCII = str.maketrans("‐‑‒–—‘’“”", "-----''\"\"")
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = set(",.;:)]%-/'"), set("([-/'")
_TOPICS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        "^abstract",
        "introduction",
        "related|background|previous|prior work|preliminar",
        "conclu|future|summary|acknowledg",
        "ablat",
        "baseline|compar",
        "set ?-? ?up|setting|implement|parameter|training|details|configur",
        "result|performance",
        "data|corpus|corpora",
        "experiment|evaluat",
        "analys|discussion|case stud|effect|visuali",
        "model|method|approach|architect|network|framework",
    )
]
_STEPS = (1, 2, 3, 5, 8, 13, 21, 34, 55)
FEATURE_COUNT = 3 * len(_TOPICS) + 4 * len(_STEPS) + 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    span: Span
    words: list[Span]
    spelled: list[str]  # For each of `words`.
    heading: list[str]  # Spelled likewise.
    section: int
    features: Floats  # Where it stands in the paper.


def lines_of(paper: Paper) -> list[Line]:
    text = paper.text
    parts: list[tuple[str, Span | None, list[Span]]] = []
    if paper.title:
        parts.append(("title", None, [paper.title]))
    for index, section in enumerate(paper.sections):
        heading = _without_number(text, section.heading) if section.heading else None
        name = heading.of(text) if heading else "" if index else "abstract"
        parts.append((name, heading, [*filter(None, [heading]), *section.sentences]))
    total = sum(len(spans) for _, _, spans in parts)
    lines: list[Line] = []
    latest = seen = [False] * len(_TOPICS)
    for index, (name, heading, spans) in enumerate(parts):
        topics = [bool(topic.search(name)) for topic in _TOPICS]
        latest = topics if any(topics) else latest
        seen = [before or now for before, now in zip(seen, topics, strict=True)]
        name = name.capitalize() if name.isupper() or name.islower() else name
        spelled_heading = spell(name, split_words(name, Span(0, len(name)))) if name else []
        for place, span in enumerate(spans):
            if not (words := _words_without_citations(text, span)):
                continue
            counts = (len(lines), place, len(spans) - 1 - place, len(words))
            features = [
                *(*topics, *latest, *seen),
                *(count < step for count in counts for step in _STEPS),
                *(span == paper.title, span == heading, len(lines) / total),
                *(index / len(parts), place / len(spans), math.log(len(spans)) / 4),
            ]
            lines.append(
                Line(
                    span=span,
                    words=words,
                    spelled=spell(text, words),
                    heading=spelled_heading,
                    section=index,
                    features=np.array(features, np.float32),
                )
            )
    return lines


def spell(text: str, words: Sequence[Span]) -> list[str]:
    """Each word with a space before it, or none, whatever the spacing of the text."""
    spelled, previous = [], ""
    for span in words:
        word = unicodedata.normalize("NFKD", span.of(text)).translate(_ASCII)
        word = "".join(c if c.isascii() else "?" for c in word if not unicodedata.combining(c))
        is_joined = word in _NO_SPACE_BEFORE or previous in _NO_SPACE_AFTER
        spelled.append(word if is_joined else f" {word}")
        previous = word
    return spelled


def without_citations(phrase: str) -> str:
    return " ".join(_CITATION.sub("", phrase).split()) or phrase


def _without_number(text: str, heading: Span) -> Span:
    number = _SECTION_NUMBER.match(text, heading.start, heading.end)
    return Span(number.end(), heading.end) if number else heading


def _words_without_citations(text: str, line: Span) -> list[Span]:
    citations = [Span(*found.span()) for found in _CITATION.finditer(text, line.start, line.end)]
    return [word for word in split_words(text, line) if not any(map(word.overlaps, citations))]
