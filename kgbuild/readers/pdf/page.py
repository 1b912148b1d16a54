"""A page as runs of text and ruled lines.

Coordinates are in points, with y growing downwards once the page is turned so that most of its
text is upright.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool


@dataclass(slots=True)
class Run:
    """Characters of one word that share a font, size and baseline."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    spaced: bool  # Whether white space stands before it.


class Rule(NamedTuple):
    """A horizontal line."""

    left: float
    right: float
    y: float


@dataclass(slots=True)
class Page:
    number: int
    runs: list[Run]  # In the order in which they are drawn.
    rules: list[Rule]
    sideways: str  # Text that runs another way than most, such as arXiv's stamp.
