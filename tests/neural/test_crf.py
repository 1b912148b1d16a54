from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
import torch

from kgbuild.neural.crf import Chunk, Lattice, forbidden_transitions, tag_count, tags_of
from kgbuild.training.crf import crf_loss

TAGS, LENGTH = tag_count(2), 4
RNG = np.random.default_rng(0)
EMISSIONS, TRANSITIONS = RNG.normal(size=(LENGTH, TAGS)) * 2, RNG.normal(size=(TAGS, TAGS))


def every_tagging(emissions):
    """The probability of each valid tagging, by enumeration."""
    weights = {
        tags: np.exp(
            emissions[range(len(tags)), tags].sum()
            + sum(TRANSITIONS[step] for step in pairwise((0, *tags, 0)))
        )
        for tags in product(range(TAGS), repeat=len(emissions))
        if not any(forbidden_transitions(TAGS)[step] for step in pairwise((0, *tags, 0)))
    }
    return {tags: weight / sum(weights.values()) for tags, weight in weights.items()}


def test_a_chunk_is_as_likely_as_the_taggings_that_hold_it():
    expected = Counter()
    for tags, probability in every_tagging(EMISSIONS).items():
        starts = [i for i, tag in enumerate(tags) if tag % 3 != 2] + [LENGTH]
        for first, end in pairwise(starts):
            if tags[first]:
                expected[first, end - 1, (tags[first] - 1) // 3] += probability
    chunks = Lattice(EMISSIONS, TRANSITIONS).best_chunks(0.01)
    found = {(c.first, c.last, c.type): c.probability for c in chunks}
    assert expected.most_common(1)[0][0] in found
    assert found == pytest.approx({key: expected[key] for key in found})


def test_the_loss_is_the_negative_log_likelihood_of_unequal_sequences():
    rows = [tags_of([Chunk(0, 2, 1), Chunk(3, 3)], 4), tags_of([Chunk(0, 1)], 2)]
    emissions = [EMISSIONS, EMISSIONS[:2]]
    loss = crf_loss([*map(torch.tensor, emissions)], rows, torch.tensor(TRANSITIONS))
    chances = [every_tagging(each)[tuple(row)] for each, row in zip(emissions, rows, strict=True)]
    assert float(loss) == pytest.approx(-np.log(chances).sum())


def test_a_chunk_cannot_begin_inside():
    emissions = np.array([[0.0, 0, 9, 1]])
    [chunk] = Lattice(emissions, np.zeros((4, 4))).best_chunks(0.5)
    assert chunk.probability == pytest.approx(np.e / (1 + np.e))
