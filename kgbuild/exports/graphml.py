"""The property graph as GraphML, for Gephi and networkx."""

import json
import shutil
from tempfile import TemporaryFile
from typing import BinaryIO
from xml.sax.saxutils import escape, quoteattr

from kgbuild.exports.selection import Selection
from kgbuild.mapping.parts import PROPERTY_TYPES, Edge, Node, Value
from kgbuild.mapping.property_graph import property_graph

_TYPES = {str: "string", list: "string", int: "long", float: "double", bool: "boolean"}
_NODE_KEYS = {"labels": str, **PROPERTY_TYPES}
_EDGE_KEYS = ("label", "type", "predicate")
# XML 1.0 cannot hold these even as references, so each control gets its Unicode picture.
_STAND_INS = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n\r"} | {
    0xFFFE: 0xFFFD,
    0xFFFF: 0xFFFD,
}


def write_graphml(selection: Selection, stream: BinaryIO) -> None:
    stream.write(_head().encode())
    # Edges wait on disk, so that a reader has met both ends of each.
    with TemporaryFile() as edges:
        for part in map(property_graph, selection.parts()):
            stream.writelines(map(_node, (*part.nodes, *part.shared)))
            edges.writelines(map(_edge, part.edges))
        edges.seek(0)
        shutil.copyfileobj(edges, stream)
    stream.write(b"</graph>\n</graphml>\n")


def _head() -> str:
    keys = [(name, "node", name, _TYPES[kind]) for name, kind in _NODE_KEYS.items()]
    keys += [(f"edge_{name}", "edge", name, "string") for name in _EDGE_KEYS]
    declarations = "".join(
        f'<key id="{key}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
        for key, owner, name, kind in keys
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        f'{declarations}<graph edgedefault="directed">\n'
    )


def _node(node: Node) -> bytes:
    properties = {name: value for name, value in node.properties.items() if name != "id"}
    # Gephi draws a node's `label`, so every node gets one.
    captions = (properties.get(name) for name in ("title", "file", "text", "predicate", "score"))
    caption = next((str(found) for found in captions if found is not None), node.labels[0])
    values = {"labels": ":".join(node.labels), "label": caption, **properties}
    data = "".join(_data(name, value) for name, value in values.items())
    return f"<node id={quoteattr(node.id)}>{data}</node>\n".encode()


def _edge(edge: Edge) -> bytes:
    values = {"label": edge.predicate or edge.type, "type": edge.type, **edge.properties}
    data = "".join(_data(f"edge_{name}", value) for name, value in values.items())
    ends = f"source={quoteattr(edge.source)} target={quoteattr(edge.target)}"
    return f"<edge {ends}>{data}</edge>\n".encode()


def _data(key: str, value: Value) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # A parser would read a bare carriage return as a line feed.
    content = escape(text.translate(_STAND_INS), {"\r": "&#13;"})
    return f'<data key="{key}">{content}</data>'
