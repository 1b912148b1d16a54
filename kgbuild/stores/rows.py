"""What the catalog answers with."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from kgbuild.linked import LinkedMeasurement, Result
from kgbuild.record import EntityKind


@dataclass(frozen=True, slots=True)
class Revision:
    """A state of the catalog. Numbers compare only within an epoch; a rebuild starts a new one."""

    epoch: str
    number: int

    def __str__(self) -> str:
        return f"{self.epoch}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> Self:
        epoch, _, number = text.rpartition("-")
        return cls(epoch, int(number))


@dataclass(frozen=True, slots=True)
class Changes:
    """The IDs that were added, changed or removed.

    An entity changes with its label and its close matches, not with the papers that name it.
    """

    papers: frozenset[str]
    entities: frozenset[str]


@dataclass(frozen=True, slots=True)
class PaperSummary:
    id: str
    file: str
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    doi: str | None
    statements: int
    measurements: int
    results: int


@dataclass(frozen=True, slots=True)
class SharedEntity:
    id: str
    key: str
    kind: EntityKind
    label: str  # The first of its papers' spellings, in sort order.
    papers: int


@dataclass(frozen=True, slots=True)
class MeasurementRow:
    paper: PaperSummary
    measurement: LinkedMeasurement
    entity: str | None  # The measured term's label.


@dataclass(frozen=True, slots=True)
class ResultRow:
    """A result with the shared labels of its entities."""

    paper: PaperSummary
    result: Result
    dataset: str
    metric: str
    model: str | None


class ProblemKind(StrEnum):
    SKIPPED = "skipped"
    NO_CONTRIBUTION = "no contribution"
    UNMATCHED = "unmatched correction"


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that the user should know about a file or a correction."""

    kind: ProblemKind
    file: str | None
    message: str  # One line, which names the file.
