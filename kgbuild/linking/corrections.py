"""The user's corrections. They are stored truth, and are applied in the order they were made.

Each has a `summary`: one line that says what the user did, even once its target is gone.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal


class FactKind(StrEnum):
    STATEMENT = "statement"
    MEASUREMENT = "measurement"
    RESULT = "result"


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """Accepts, rejects or edits one fact."""

    action: Literal["accept", "reject", "edit"]
    paper: str
    fact: str  # The fingerprint of its evidence and parsed content; see `identifiers`.
    values: dict[str, str] = field(default_factory=dict)  # An edit's fields, as typed.
    summary: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Addition:
    """A fact that the extractors missed."""

    action: Literal["add"] = "add"
    paper: str
    kind: FactKind
    values: dict[str, str]
    quote: str | None = None  # Words from the sentence that states it.
    summary: str


@dataclass(frozen=True, slots=True, kw_only=True)
class MetadataEdit:
    action: Literal["metadata"] = "metadata"
    paper: str
    values: dict[str, str]  # An empty value clears its field.
    summary: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Split:
    """In one paper, the entity with the key `source` is another thing."""

    action: Literal["split"] = "split"
    paper: str
    source: str
    target: str
    label: str
    summary: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Merge:
    """In every paper, present or future, the entity with the key `source` is `target`."""

    action: Literal["merge"] = "merge"
    paper: None = None
    source: str
    target: str
    label: str  # The target's.
    summary: str


Correction = Verdict | Addition | MetadataEdit | Split | Merge
