"""What the models make of one sentence, before the paper's tree is put together."""

from dataclasses import dataclass

from kgbuild.extractors.ncg.lines import Line
from kgbuild.neural.crf import Chunk
from kgbuild.neural.heads import Floats
from kgbuild.paper import Span

# The subjects and predicates that a sentence does not write.
THE_UNIT, AN_EARLIER_TERM = UNWRITTEN_SUBJECTS = (-1, -2)
HAS, NAME = UNWRITTEN_PREDICATES = (-1, -2)


@dataclass(frozen=True, slots=True)
class Link:
    """A triple within a sentence. Each part is a phrase's index, or one of the above."""

    subject: int
    predicate: int
    object: int
    probability: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class ParsedLine:
    line: Line
    probability: float  # That it states a contribution.
    units: Floats  # A probability for each information unit.
    phrases: list[Chunk]
    spans: list[Span]  # For each of `phrases`.
    links: list[Link]  # One for each term, and free of cycles.
