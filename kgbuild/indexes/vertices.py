"""The items of a property graph: each is a node with the relationships that start at it."""

from collections import defaultdict
from dataclasses import dataclass

from kgbuild.indexes.ledger import Item, fingerprint
from kgbuild.mapping.parts import EdgeType, Label, Part, Value
from kgbuild.mapping.property_graph import property_graph
from kgbuild.record import EntityKind

ENTITY_KINDS = tuple(Label[kind.name] for kind in EntityKind)
# The labels that come first on a node, and under which its ID is unique.
MAIN_LABELS = tuple(label for label in Label if label not in (*ENTITY_KINDS, Label.PREDICATE))


@dataclass(frozen=True, slots=True)
class Link:
    type: EdgeType
    target: str  # A key.
    properties: dict[str, Value]


@dataclass(frozen=True, slots=True)
class Vertex:
    labels: tuple[Label, ...]
    properties: dict[str, Value]
    links: list[Link]


def vertex_key(label: str, node_id: str) -> str:
    return f"{label}:{node_id}"


def split_key(key: str) -> tuple[Label, str]:
    label, _, node_id = key.partition(":")
    return Label(label), node_id


def vertices(part: Part) -> list[Item[Vertex]]:
    part = property_graph(part)
    nodes = (*part.nodes, *part.shared)
    keys = {node.id: vertex_key(node.labels[0], node.id) for node in nodes}
    links: defaultdict[str, list[Link]] = defaultdict(list)
    for edge in part.edges:
        # Only entities are reached from outside their part.
        target = keys.get(edge.target) or vertex_key(Label.ENTITY, edge.target)
        links[edge.source].append(Link(edge.type, target, edge.properties))
    found = {keys[n.id]: Vertex(n.labels, n.properties, links[n.id]) for n in nodes}
    return [Item(key, fingerprint(vertex), vertex) for key, vertex in found.items()]
