"""A linear-chain CRF over typed BIOS tags (Lafferty et al., 2001).

Tag 0 is Outside; type t has the tags 3t + 1 (Begin), 3t + 2 (Inside) and 3t + 3 (Single).
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from kgbuild.neural.heads import Floats

FORBIDDEN = -1e4


@dataclass(frozen=True, slots=True, order=True)
class Chunk:
    """The words `first` to `last`, inclusive."""

    first: int
    last: int
    type: int = 0
    probability: float = 1.0

    def overlaps(self, other: "Chunk") -> bool:
        return self.first <= other.last and other.first <= self.last

    def tags(self) -> list[int]:
        begin = 3 * self.type + 1
        inside = self.last - self.first
        return [begin] + [begin + 1] * inside if inside else [begin + 2]


def tag_count(types: int) -> int:
    return 3 * types + 1


def tags_of(chunks: Iterable[Chunk], length: int) -> list[int]:
    """Of two chunks that overlap, the earlier wins."""
    tags = [0] * length
    for chunk in sorted(chunks):
        if not any(tags[chunk.first : chunk.last + 1]):
            tags[chunk.first : chunk.last + 1] = chunk.tags()
    return tags


@cache
def forbidden_transitions(tags: int) -> Floats:
    """A penalty for each (from, to). A sequence is taken to start and end next to Outside."""
    penalties = np.zeros((tags, tags), np.float32)
    for begin in range(1, tags, 3):
        penalties[begin, :] = penalties[:, begin + 1] = FORBIDDEN
    for begin in range(1, tags, 3):
        penalties[begin : begin + 2, begin + 1] = 0
    return penalties


class Lattice:
    """The distribution over the taggings of one sequence."""

    def __init__(self, emissions: Floats, transitions: Floats) -> None:
        self._emissions = emissions.astype(np.float64)
        self._transitions = transitions + forbidden_transitions(len(transitions))
        self._forward = np.empty_like(self._emissions)
        self._backward = np.empty_like(self._emissions)
        self._forward[0] = self._transitions[0] + emissions[0]
        self._backward[-1] = self._transitions[:, 0]
        for i in range(1, len(emissions)):
            arriving = self._forward[i - 1, :, None] + self._transitions
            self._forward[i] = np.logaddexp.reduce(arriving, 0) + emissions[i]
            leaving = self._transitions + emissions[-i] + self._backward[-i]
            self._backward[-i - 1] = np.logaddexp.reduce(leaving, 1)
        self._total = np.logaddexp.reduce(self._forward[-1] + self._backward[-1])

    def best_chunks(self, least: float) -> list[Chunk]:
        """The likeliest chunks that do not overlap, in order, each at least `least` likely."""
        chosen: list[Chunk] = []
        for chunk in sorted(self._chunks(least), key=lambda chunk: -chunk.probability):
            if not any(chunk.overlaps(other) for other in chosen):
                chosen.append(chunk)
        return sorted(chosen)

    def tagged(self) -> Floats:
        """For each word, the probability that it is in some chunk."""
        return np.asarray(1 - np.exp(self._forward[:, 0] + self._backward[:, 0] - self._total))

    def _chunks(self, least: float) -> Iterator[Chunk]:
        marginals = np.exp(self._forward + self._backward - self._total)
        for first, tag in np.argwhere(marginals >= least).tolist():
            if tag % 3 == 1:
                yield from (c for c in self._begun_at(first, tag) if c.probability >= least)
            elif tag and tag % 3 == 0:
                yield Chunk(first, first, tag // 3 - 1, float(marginals[first, tag]))

    def _begun_at(self, first: int, begin: int) -> Iterator[Chunk]:
        inside = begin + 1
        score, previous = self._forward[first, begin] - self._total, begin
        for last in range(first + 1, len(self._emissions)):
            score += self._transitions[previous, inside] + self._emissions[last, inside]
            probability = np.exp(score + self._backward[last, inside])
            if last + 1 < len(self._emissions):
                going_on = self._emissions[last + 1, inside] + self._backward[last + 1, inside]
                probability -= np.exp(score + self._transitions[inside, inside] + going_on)
            yield Chunk(first, last, begin // 3, float(probability))
            previous = inside
