"""From the heads' scores to runs of words."""

from dataclasses import replace

import numpy as np

from kgbuild.neural.crf import Chunk, Lattice
from kgbuild.neural.heads import Floats, sigmoid, softmax

_POINTER_CUT = 0.7
_LEAST_CHUNK = 0.05
_LONGEST_ROLE, _LONGEST_NAME = 24, 10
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


def likeliest_role(logits: Floats, quantity: Chunk) -> Chunk | None:
    """For the graph: the likeliest short run of words outside the quantity."""
    guesses = _role_guesses(logits)
    fitting = (
        each
        for each in guesses
        if each.last - each.first < _LONGEST_NAME and not each.overlaps(quantity)
    )
    return (best := next(fitting, None)) and _with_neighbours(best, guesses)


def safest_role(logits: Floats, _quantity: Chunk) -> Chunk:
    """For the task: the run with the best expected overlap, which may span two guesses."""
    guesses = _role_guesses(logits)
    firsts, lasts, chances = np.array([(g.first, g.last, g.probability) for g in guesses]).T
    shared = (np.minimum.outer(lasts, lasts) - np.maximum.outer(firsts, firsts) + 1).clip(min=0)
    lengths = lasts - firsts + 1
    # A match earns its token F1, and a little for the relation, which needs no more than overlap.
    worth = 2 * shared / np.add.outer(lengths, lengths) + _RELATION_WORTH * (shared > 0)
    return _with_neighbours(guesses[int((worth @ chances).argmax())], guesses)


def _role_guesses(logits: Floats) -> list[Chunk]:
    """Likeliest first, from (position, start or end) scores. Position 0 stands for "none"."""
    starts, ends = softmax(logits / _TEMPERATURE, 0).T
    joint = np.tril(np.triu(np.outer(starts[1:], ends[1:])), _LONGEST_ROLE)
    joint *= (1 - (starts[0] + ends[0]) / 2) / joint.sum()
    firsts, lasts = np.unravel_index(np.argsort(-joint, None)[:_ROLE_CANDIDATES], joint.shape)
    return [
        Chunk(first, last, probability=float(joint[first, last]))
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
        if first <= last
    ]


def _with_neighbours(chosen: Chunk, guesses: list[Chunk]) -> Chunk:
    """A role's probability is that the true span overlaps it."""
    return replace(chosen, probability=sum(g.probability for g in guesses if g.overlaps(chosen)))
