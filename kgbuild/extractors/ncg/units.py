"""Chooses each sentence's information unit, with the whole paper in view."""

from collections.abc import Sequence

import numpy as np

from kgbuild.extractors.ncg.network import UNITS
from kgbuild.extractors.ncg.parsed import ParsedLine
from kgbuild.record import InformationUnit

# A paper is labelled with one of each pair, never both (Liu et al., 2021).
_ALTERNATIVES = (
    (InformationUnit.MODEL, InformationUnit.APPROACH),
    (InformationUnit.HYPERPARAMETERS, InformationUnit.EXPERIMENTAL_SETUP),
)


def choose_units(lines: Sequence[ParsedLine]) -> list[InformationUnit]:
    if not lines:
        return []
    chances = np.stack([each.units * each.probability for each in lines])
    for pair in _ALTERNATIVES:
        columns = [UNITS.index(unit) for unit in pair]
        winner = columns[chances[:, columns].sum(0).argmax()]
        either = chances[:, columns].sum(1)
        chances[:, columns] = 0
        chances[:, winner] = either
    return [UNITS[index] for index in chances.argmax(1)]
