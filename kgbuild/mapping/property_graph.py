"""The neutral graph as a property graph, for Cypher and GraphML."""

from kgbuild.mapping.parts import Label, Node, Part


def property_graph(part: Part) -> Part:
    """Each node gains the property `id`. Predicates are no nodes here: their words are on edges."""
    return Part(
        tuple(_with_id(node) for node in part.nodes),
        part.edges,
        tuple(_with_id(node) for node in part.shared if Label.PREDICATE not in node.labels),
    )


def _with_id(node: Node) -> Node:
    return Node(node.id, node.labels, {"id": node.id, **node.properties})
