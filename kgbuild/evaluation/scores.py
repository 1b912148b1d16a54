"""The rows that `kgbuild evaluate` prints."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    name: str
    score: float  # The task's official figure.
    precision: float
    recall: float
    f1: float


@dataclass(slots=True)
class Counts:
    right: int = 0
    predicted: int = 0
    gold: int = 0

    def as_score(self, name: str, official: float | None = None) -> Score:
        """Without another official figure, that is F1."""
        f1 = 2 * self.right / ((self.predicted + self.gold) or 1)
        return Score(
            name=name,
            score=f1 if official is None else official,
            precision=self.right / (self.predicted or 1),
            recall=self.right / (self.gold or 1),
            f1=f1,
        )
