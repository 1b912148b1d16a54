"""A paper after linking: parsed values, shared entities, and the user's corrections applied.

IDs are short, safe in an IRI, unique in the graph, and derived from content alone: never from
offsets, confidences or other papers.
"""

from dataclasses import dataclass
from enum import StrEnum

from kgbuild.paper import Metadata, Span
from kgbuild.quantity import Quantity
from kgbuild.record import EntityKind, InformationUnit


class Review(StrEnum):
    """What the user did with a fact. A rejected fact is not in a linked paper at all."""

    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    EDITED = "edited"
    ADDED = "added"


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """A sentence or a table cell."""

    span: Span
    text: str
    page: int | None
    context: str = ""  # For a cell: its caption and headers.
    highlights: tuple[Span, ...] = ()  # The words that state the fact.


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """A thing that papers can share, as one paper names it. `id` hashes `key`."""

    id: str
    key: str
    kind: EntityKind
    label: str
    mentions: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    """A phrase at one place in one paper, so that two results never exchange their values."""

    id: str
    label: str
    entities: tuple[str, ...] = ()  # The shared entities that it names.


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    id: str
    evidence: Evidence | None  # Only a fact that the user added may have none.
    confidence: float
    review: Review = Review.UNREVIEWED


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement(Fact):
    """A triple of the contribution.

    Without a subject it hangs on its unit or, for a research problem or code, on the contribution.
    A research problem's object names exactly one entity; the label of code's object is a URL.
    """

    unit: InformationUnit
    subject: str | None  # A term's ID.
    predicate: str
    object: str  # A term's ID.


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkedMeasurement(Fact):
    text: str  # The quantity as printed.
    quantity: Quantity
    modifiers: tuple[str, ...] = ()
    term: str | None = None  # The ID of the term that is measured.
    property: str | None = None
    qualifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Fact):
    """A benchmark score."""

    dataset: str  # An entity's ID, as are `metric` and `model`.
    split: str | None
    metric: str
    model: str | None
    score: float  # As printed.
    is_own: bool  # False for a baseline that the paper quotes.


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkedPaper:
    id: str
    file: str  # The name of the source that its facts come from.
    metadata: Metadata
    edited_metadata: tuple[str, ...] = ()  # The fields that the user supplied.
    versions: dict[str, str]
    entities: tuple[Entity, ...]
    terms: tuple[Term, ...]
    statements: tuple[Statement, ...]  # A parent comes before its children.
    measurements: tuple[LinkedMeasurement, ...]
    results: tuple[Result, ...] = ()
    unmatched: tuple[str, ...] = ()  # The summaries of its corrections that match nothing.
