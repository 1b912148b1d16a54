"""From the heads' scores to runs of words."""

import numpy as np

from kgbuild.neural.crf import Chunk, Lattice
from kgbuild.neural.heads import Floats, sigmoid, softmax

_POINTER_CUT = 0.7
_LEAST_CHUNK = 0.05
_LONGEST_ROLE = 24
_ROLE_CANDIDATES = 40
_RELATION_WORTH = 0.5
_TEMPERATURE = 3  # Trained on so few paragraphs, the roles' scores are far too sure.


def crf_quantities(emissions: Floats, transitions: Floats) -> list[Chunk]:
    """A chunk's probability is that some quantity stands there, wherever exactly it ends."""
    lattice = Lattice(emissions, transitions)
    tagged = lattice.tagged()
    return [
        Chunk(each.first, each.last, probability=float(tagged[each.first : each.last + 1].max()))
        for each in lattice.best_chunks(_LEAST_CHUNK)
    ]


def pointer_quantities(logits: Floats) -> list[Chunk]:
    """Each start, paired with the nearest end."""
    starts, ends = sigmoid(logits).T
    chunks: list[Chunk] = []
    for first in np.flatnonzero(starts >= _POINTER_CUT).tolist():
        later_ends = np.flatnonzero(ends[first:] >= _POINTER_CUT).tolist()
        if later_ends and not (chunks and chunks[-1].last >= first):
            last = first + later_ends[0]
            chunks.append(Chunk(first, last, probability=float(min(starts[first], ends[last]))))
    return chunks


def merged(pointed: list[Chunk], tagged: list[Chunk]) -> list[Chunk]:
    """CONNER's rule: the pointer's spans, and the CRF's that overlap none of them."""
    return sorted([*pointed, *(each for each in tagged if not any(map(each.overlaps, pointed)))])


def best_role(logits: Floats, *, hedged: bool) -> Chunk:
    """The likeliest run of words, given (position, start or end) scores. Position 0 is "none".

    If `hedged`, the run with the best expected overlap: it scores higher, but may span two guesses.
    Its probability is that the true span overlaps it.
    """
    starts, ends = softmax(logits / _TEMPERATURE, 0).T
    present = 1 - (starts[0] + ends[0]) / 2
    joint = np.tril(np.triu(np.outer(starts[1:], ends[1:])), _LONGEST_ROLE)
    firsts, lasts = np.unravel_index(np.argsort(-joint, None)[:_ROLE_CANDIDATES], joint.shape)
    firsts, lasts = firsts[firsts <= lasts], lasts[firsts <= lasts]
    chances = joint[firsts, lasts] / joint.sum()
    shared = (np.minimum.outer(lasts, lasts) - np.maximum.outer(firsts, firsts) + 1).clip(min=0)
    lengths = lasts - firsts + 1
    # A match earns its token F1, and a little for the relation, which needs no more than overlap.
    worth = 2 * shared / np.add.outer(lengths, lengths) + _RELATION_WORTH * (shared > 0)
    best = int((worth @ chances).argmax()) if hedged else 0
    probability = float(present * (chances @ (shared[best] > 0)))
    return Chunk(int(firsts[best]), int(lasts[best]), probability=probability)
