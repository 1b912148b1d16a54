"""The inputs and heads of the two contribution models.

The skimmer, a small gate, reads word pairs and each line's neighbours. The parser is a large
encoder that also finds phrases and triples. Each gives a line an *opinion*: the log-odds that it
states a contribution, followed by a score for each information unit.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from kgbuild.extractors.ncg.lines import FEATURE_COUNT, Line
from kgbuild.extractors.ncg.parsed import UNWRITTEN_PREDICATES, UNWRITTEN_SUBJECTS
from kgbuild.neural.crf import Chunk, tag_count
from kgbuild.neural.heads import Array, Floats, Shapes, Weights, linear, linear_shapes, relu
from kgbuild.record import InformationUnit

SKIMMER_FILE, PARSER_FILE = "skimmer.safetensors", "parser.safetensors"
UNITS = tuple(InformationUnit)
TERM, PREDICATE = 0, 1

_OPINION = 1 + len(UNITS)
_BUCKETS, _BAG, _SKIMMED = 2**16, 24, 64
_MOST_GRAMS = 128
_NEIGHBOURS = (1, 2, 4)
_LINE, _PHRASE, _REACH = 128, 256, 6


def skimmer_shapes() -> Shapes:
    mixers = {f"{side}{step}": (_SKIMMED, _SKIMMED) for side in "<=>" for step in _NEIGHBOURS}
    return {"grams": (_BUCKETS, _BAG)} | linear_shapes(
        sentence=(_BAG, _SKIMMED),
        heading=(_BAG, _SKIMMED),
        place=(FEATURE_COUNT, _SKIMMED),
        opinion=(_SKIMMED, _OPINION),
        **mixers,
    )


def hashed_grams(rows: Sequence[Sequence[str]], salt: str = "") -> tuple[NDArray[np.int64], Floats]:
    """For each row of words, the buckets of its words and word pairs, and their weights."""
    buckets = np.zeros((len(rows), _MOST_GRAMS), np.int64)
    weights = np.zeros(buckets.shape, np.float32)
    for index, row in enumerate(rows):
        words = ["0" if word.strip()[:1].isdigit() else word.strip().lower() for word in row]
        grams = list(dict.fromkeys([*words, *map(" ".join, pairwise(["", *words]))]))[:_MOST_GRAMS]
        buckets[index, : len(grams)] = [zlib.crc32((salt + g).encode()) % _BUCKETS for g in grams]
        weights[index, : len(grams)] = max(len(grams), 1) ** -0.5
    used = int(weights.any(0).sum())
    return buckets[:, :used], weights[:, :used]


@dataclass(frozen=True, slots=True)
class Skimmed:
    """A whole paper, as the skimmer's input."""

    sentences: tuple[Array, Array]
    headings: tuple[Array, Array]
    features: Array

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Skimmed":
        return cls(
            hashed_grams([line.spelled for line in lines]),
            hashed_grams([line.heading for line in lines], "#"),
            np.stack([line.features for line in lines]),
        )


def skim(weights: Weights, paper: Skimmed, drop: Callable[[Array], Array] = lambda x: x) -> Array:
    """Each line's opinion. `drop` is training's dropout."""
    states = linear(weights, "place", drop(paper.features))
    for name, (buckets, shares) in (("sentence", paper.sentences), ("heading", paper.headings)):
        bags = (weights["grams"][buckets] * drop(shares)[:, :, None]).sum(1)
        states = states + linear(weights, name, drop(bags))
    states, places = relu(states), np.arange(len(states))
    for step in _NEIGHBOURS:
        inputs = drop(states)
        states = states + relu(
            linear(weights, f"<{step}", inputs[(places - step).clip(min=0)])
            + linear(weights, f"={step}", inputs)
            + linear(weights, f">{step}", inputs[(places + step).clip(max=len(places) - 1)])
        )
    return linear(weights, "opinion", drop(states))


def opinion(weights: Weights, states: Array, features: Array) -> Array:
    """The parser's opinion of one line, from its tokens' states."""
    hidden = linear(weights, "text", states.mean(0)) + linear(weights, "place", features)
    return linear(weights, "opinion", relu(hidden))


def parser_shapes(width: int) -> Shapes:
    tags = tag_count(2)
    tables = {f"{pair}_distance": (2 * _REACH + 4, _PHRASE) for pair in ("sp", "po", "so")}
    tables |= {"transitions": (tags, tags), "unwritten": (4, _PHRASE)}
    squares = dict.fromkeys(("s", "p", "o", "sp", "po", "so"), (_PHRASE, _PHRASE))
    return tables | linear_shapes(
        text=(width, _LINE),
        place=(FEATURE_COUNT, _LINE),
        opinion=(_LINE, _OPINION),
        tags=(width, tags),
        first=(width, _PHRASE),
        last=(width, _PHRASE),
        roles=(_PHRASE, 3),
        triple=(_PHRASE, 1),
        **squares,
    )


def phrase_vectors(weights: Weights, word_states: Array, phrases: Sequence[Chunk]) -> Array:
    firsts = linear(weights, "first", word_states[[phrase.first for phrase in phrases]])
    return relu(firsts + linear(weights, "last", word_states[[phrase.last for phrase in phrases]]))


def of_type(phrases: Sequence[Chunk], wanted: int) -> list[int]:
    return [index for index, phrase in enumerate(phrases) if phrase.type == wanted]


def choices(phrases: Sequence[Chunk]) -> tuple[list[int], list[int]]:
    """The subjects and the predicates that a term can choose from."""
    subjects = [*UNWRITTEN_SUBJECTS, *of_type(phrases, TERM)]
    return subjects, [*UNWRITTEN_PREDICATES, *of_type(phrases, PREDICATE)]


def triple_logits(weights: Weights, vectors: Array, phrases: Sequence[Chunk]) -> Array:
    """Scores indexed by term, and then by its `choices` of subject and predicate."""
    objects = np.array(of_type(phrases, TERM))
    subjects, predicates = map(np.array, choices(phrases))
    o = vectors[objects]
    s = _choice_vectors(vectors, weights["unwritten"][:2], subjects)
    p = _choice_vectors(vectors, weights["unwritten"][2:], predicates)
    hidden = (
        (linear(weights, "s", s) + _distances(weights, "so", objects, subjects))[:, :, None]
        + (linear(weights, "p", p) + _distances(weights, "po", objects, predicates))[:, None]
        + _distances(weights, "sp", subjects, predicates)[None]
        + linear(weights, "o", o)[:, None, None]
    )
    affinities = (
        (o @ linear(weights, "so", s).T)[:, :, None]
        + (o @ linear(weights, "po", p).T)[:, None]
        + (s @ linear(weights, "sp", p).T)[None]
    )
    is_own_parent = (objects[:, None] == subjects)[:, :, None].repeat(len(predicates), 2)
    logits = linear(weights, "triple", relu(hidden))[..., 0] + affinities / _PHRASE**0.5
    logits[is_own_parent] = -1e4
    return logits


def _choice_vectors(vectors: Array, unwritten: Array, indexes: NDArray[np.int64]) -> Array:
    chosen = vectors[indexes.clip(min=0)]
    chosen[: len(unwritten)] = unwritten
    return chosen


def _distances(weights: Weights, pair: str, rows: NDArray[np.int64], columns: Array) -> Array:
    """A vector for each pair's distance in phrase order; an unwritten part has its own."""
    buckets = (rows[:, None] - columns).clip(-_REACH, _REACH) + _REACH
    unwritten = (rows[:, None] < 0) + 2 * (columns < 0)
    return 10 * weights[f"{pair}_distance"][np.where(unwritten, 2 * _REACH + unwritten, buckets)]
