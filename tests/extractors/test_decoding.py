import numpy as np
import pytest

from kgbuild.extractors.measeval import decoding
from kgbuild.extractors.measeval.decoding import (
    likeliest_role,
    merged,
    pointer_quantities,
    safest_role,
)
from kgbuild.extractors.ncg.decoding import links_in_order, scored_links
from kgbuild.extractors.ncg.network import PREDICATE, TERM
from kgbuild.extractors.ncg.parsed import HAS, THE_UNIT
from kgbuild.neural.crf import Chunk


def ends(chunks):
    return [(chunk.first, chunk.last) for chunk in chunks]


def role_scores(starts, lasts):
    return decoding._TEMPERATURE * np.log(np.array([starts, lasts]).T + 1e-12)


def parts(links):
    return [(link.subject, link.predicate, link.object) for link in links]


def test_the_pointer_wins_and_the_crf_fills_its_gaps():
    logits = np.array([[5, -5], [-5, 5], [-5, 5], [-5, -5], [5, -5]], float)
    pointed = pointer_quantities(logits)
    assert ends(merged(pointed, [Chunk(1, 2), Chunk(4, 4)])) == [(0, 1), (4, 4)]


def test_a_role_is_as_likely_as_all_the_spans_that_overlap_it():
    chunk = likeliest_role(role_scores([0.2, 0.35, 0.45, 0], [0.2, 0, 0.8, 0]), Chunk(2, 2))
    assert ends([chunk]) == [(1, 1)]
    assert chunk.probability == pytest.approx(0.8)


def test_only_the_tasks_role_spans_two_guesses():
    scores = role_scores([0, 0.5, 0.5, 0, 0], [0, 0.3, 0.2, 0.25, 0.25])
    assert ends([likeliest_role(scores, Chunk(3, 3))]) == [(0, 0)]
    assert safest_role(scores, Chunk(3, 3)).last > 0


def test_the_graphs_role_does_not_hold_its_quantity():
    scores = role_scores([0, 0.7, 0.3, 0], [0, 0, 0, 1])
    assert ends([likeliest_role(scores, Chunk(0, 0))]) == [(1, 2)]


def test_two_terms_never_become_each_others_parent():
    logits = np.zeros((2, 4, 2))
    logits[0, 3, 0], logits[1, 2, 0], logits[0, 0, 0] = 5, 9, 2
    assert parts(scored_links(logits, [Chunk(0, 0), Chunk(1, 1)])) == [
        (THE_UNIT, HAS, 0),
        (0, HAS, 1),
    ]


def test_roles_are_read_off_in_order():
    phrases = [Chunk(i, i, kind) for i, kind in enumerate([PREDICATE, TERM, PREDICATE, TERM])]
    roles = np.array([[-1, 1, -1], [1, -1, 1], [-1, 1, -1], [-1, -1, 1]])
    assert parts(links_in_order(roles, phrases)) == [(THE_UNIT, 0, 1), (1, 2, 3)]
