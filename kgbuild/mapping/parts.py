"""The neutral graph: nodes and edges, cut into parts that can be replaced one at a time."""

from dataclasses import dataclass
from enum import StrEnum

Value = str | int | float | bool | list[str]

PROPERTY_TYPES: dict[str, type] = {
    **dict.fromkeys(("label", "title", "text", "file", "doi", "arxiv_id", "orkg_id"), str),
    **dict.fromkeys(("predicate", "url", "information_unit", "split", "review", "context"), str),
    **dict.fromkeys(("version", "property", "unit", "qudt_unit", "si_unit"), str),
    **dict.fromkeys(("year", "arxiv_version", "page", "start", "end"), int),
    **dict.fromkeys(("value", "low", "high", "uncertainty", "score", "confidence"), float),
    **dict.fromkeys(("si_value", "si_low", "si_high"), float),
    **dict.fromkeys(("authors", "edited_fields", "code", "modifiers", "qualifiers"), list),
    "is_difference": bool,
}


class Label(StrEnum):
    PAPER = "Paper"
    CONTRIBUTION = "Contribution"
    INFORMATION_UNIT = "InformationUnit"
    TERM = "Term"
    STATEMENT = "Statement"
    MEASUREMENT = "Measurement"
    BENCHMARK = "Benchmark"
    RESULT = "Result"
    EVIDENCE = "Evidence"
    EXTRACTION = "Extraction"
    SOFTWARE = "Software"
    VENUE = "Venue"
    RESEARCH_FIELD = "ResearchField"
    PREDICATE = "Predicate"
    ENTITY = "Entity"
    # These five only ever follow ENTITY.
    PROBLEM = "Problem"
    DATASET = "Dataset"
    METHOD = "Method"
    METRIC = "Metric"
    MATERIAL = "Material"


class EdgeType(StrEnum):
    HAS_CONTRIBUTION = "HAS_CONTRIBUTION"
    PUBLISHED_IN = "PUBLISHED_IN"
    IN_FIELD = "IN_FIELD"
    MENTIONS = "MENTIONS"
    HAS_PROBLEM = "HAS_PROBLEM"
    HAS = "HAS"
    STATES = "STATES"
    HAS_SUBJECT = "HAS_SUBJECT"
    HAS_OBJECT = "HAS_OBJECT"
    NAMES = "NAMES"
    HAS_MEASUREMENT = "HAS_MEASUREMENT"
    MEASURES = "MEASURES"
    HAS_BENCHMARK = "HAS_BENCHMARK"
    QUOTES_BENCHMARK = "QUOTES_BENCHMARK"
    HAS_DATASET = "HAS_DATASET"
    HAS_RESULT = "HAS_RESULT"
    HAS_METRIC = "HAS_METRIC"
    HAS_MODEL = "HAS_MODEL"
    ACHIEVED_BY = "ACHIEVED_BY"
    REPORTED_IN = "REPORTED_IN"
    SUPPORTS = "SUPPORTS"
    QUOTED_FROM = "QUOTED_FROM"
    GENERATED_BY = "GENERATED_BY"
    RAN = "RAN"
    CLOSE_MATCH = "CLOSE_MATCH"


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    labels: tuple[Label, ...]  # The first never changes.
    properties: dict[str, Value]


@dataclass(frozen=True, slots=True)
class Edge:
    source: str
    type: EdgeType
    target: str
    predicate: str | None = None  # The paper's words, on a STATES edge.

    @property
    def properties(self) -> dict[str, Value]:
        return {} if self.predicate is None else {"predicate": self.predicate}


@dataclass(frozen=True, slots=True)
class Part:
    """What one paper or one entity adds to the graph.

    No other part has any of `nodes`, and every edge starts at one of them. `shared` holds nodes
    that other parts may bring too, always with the same content.
    """

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...] = ()
    shared: tuple[Node, ...] = ()


def node(node_id: str, *labels: Label, **properties: Value | None) -> Node:
    """A node without the properties that are absent or empty."""
    present = {
        name: value
        for name, value in properties.items()
        if value is not None and value not in ("", [])
    }
    return Node(node_id, labels, present)
