"""Chooses each sentence's information unit, with the whole paper in view."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from kgbuild.extractors.ncg.network import UNITS
from kgbuild.extractors.ncg.parsed import ParsedLine
from kgbuild.neural.heads import Floats
from kgbuild.record import InformationUnit

# A paper is labelled with one of each pair, never both (Liu et al., 2021).
_MODEL, _APPROACH = map(UNITS.index, (InformationUnit.MODEL, InformationUnit.APPROACH))
_HYPERPARAMETERS, _SETUP = map(
    UNITS.index, (InformationUnit.HYPERPARAMETERS, InformationUnit.EXPERIMENTAL_SETUP)
)
# Hyperparameters are called a setup where they come with hardware or software.
_EQUIPMENT = re.compile(
    r"\b(?:[CGT]PUs?|Nvidia|Tesla|Titan|GTX|GeForce|Tensor ?Flow|(?:Py ?)?Torch|Theano|Keras|Caffe"
    r"|MXNet|Chainer|DyNet|Lasagne|implemented)\b",
    re.IGNORECASE,
)
# "Experiments" holds the same sentences as the setup and the results, which say more.
_EXPERIMENTS_WEIGHT = 0.5


def choose_units(lines: Sequence[ParsedLine]) -> list[InformationUnit]:
    if not lines:
        return []
    chances = _with_sections(lines)
    chances[:, UNITS.index(InformationUnit.EXPERIMENTS)] *= _EXPERIMENTS_WEIGHT
    totals = chances.sum(0)
    for kept, other in ((_MODEL, _APPROACH), (_HYPERPARAMETERS, _SETUP)):
        chances[:, kept] += chances[:, other]
        chances[:, other] = 0
    chosen = chances.argmax(1)
    if totals[_APPROACH] > totals[_MODEL]:
        chosen[chosen == _MODEL] = _APPROACH
    settings = (each.line for each in compress(lines, chosen == _HYPERPARAMETERS))
    if any(_EQUIPMENT.search("".join(line.spelled)) for line in settings):
        chosen[chosen == _HYPERPARAMETERS] = _SETUP
    return [UNITS[index] for index in chosen]


def _with_sections(lines: Sequence[ParsedLine]) -> Floats:
    """Each line's own opinion plus its section's, weighted by how surely the line counts."""
    units = np.stack([each.units for each in lines])
    weights = np.array([each.probability for each in lines])
    sections = np.array([each.line.section for each in lines])
    for section in np.unique(sections):
        inside = sections == section
        units[inside] += np.average(units[inside], 0, weights[inside])
    return np.asarray(units * weights[:, None])
