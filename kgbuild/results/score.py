"""A benchmark score as a paper states it."""

from dataclasses import dataclass

from kgbuild.paper import Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    span: Span  # The number.
    evidence: Span  # Its cell or sentence.
    context: str = ""  # For a cell: its caption and headers, joined by " | ".
    dataset: str
    split: str | None  # With the part of the data that was scored: "test, matched".
    metric: str
    model: str | None
    value: float  # As printed.
    is_own: bool  # False for a baseline that the paper quotes.
    confidence: float
