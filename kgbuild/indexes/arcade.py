"""ArcadeDB's Java API: starting it quietly, writing vertices, and reading answers."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from kgbuild.errors import KgbuildError
from kgbuild.indexes import cypher_text
from kgbuild.indexes.errors import QueryError
from kgbuild.indexes.ledger import Item, Writes
from kgbuild.indexes.rows import (
    Parameters,
    Rows,
    at_most,
    plain_node,
    plain_number,
    plain_path,
    plain_relationship,
)
from kgbuild.indexes.vertices import (
    ENTITY_KINDS,
    MAIN_LABELS,
    Vertex,
    split_key,
    vertices,
)
from kgbuild.mapping.parts import EdgeType, Label, Part, Value

try:
    import jpype
    from arcadedb_embedded.jvm import get_bundled_jre_lib_path, get_jar_path
    from arcadedb_embedded.type_conversion import convert_java_to_python, convert_python_to_java
except ModuleNotFoundError as error:
    raise KgbuildError(
        "Embedded Cypher needs the package arcadedb-embedded, which Intel Macs and Alpine Linux "
        "lack. Use a Neo4j server: run `kgbuild neo4j sync`, then `kgbuild cypher --neo4j`."
    ) from error

Java = Any
T = TypeVar("T")

_JVM_OPTIONS = (
    "-Xmx2g",
    "-Xrs",  # Signals stay with Python.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",  # Most processes end before the optimising compiler would pay.
    "-XX:-UsePerfData",
    f"-XX:ErrorFile={tempfile.gettempdir()}/kgbuild-java-%p.log",
    "--enable-native-access=ALL-UNNAMED",
)
_SWITCHED_OFF = (
    "arcadedb.opencypher.loadCsv.allowFileUrls",
    "arcadedb.opencypher.loadCsv.allowRemoteUrls",
    "arcadedb.polyglotEngineEnabled",
)


class StoreError(Exception):
    """ArcadeDB cannot read or write its files."""


@cache
def _java(name: str) -> Java:
    return jpype.JClass(name)


@cache
def start() -> None:
    """Not by the package's own launcher, whose options make Java warn and write to ./log."""
    if not jpype.isJVMStarted():
        jars = f"{get_jar_path()}/*"
        jpype.startJVM(get_bundled_jre_lib_path(), *_JVM_OPTIONS, classpath=jars, interrupt=False)
        logger = _java("com.arcadedb.log.Slf4jLogger")()
        _java("com.arcadedb.log.LogManager").instance().setLogger(logger)
        _java("java.util.logging.LogManager").getLogManager().reset()
    for setting in _SWITCHED_OFF:
        _java("com.arcadedb.GlobalConfiguration").findByKey(setting).setValue(False)


@contextmanager
def opened(folder: Path, *, writable: bool) -> Iterator[Java]:
    """A writable database is made if there is none."""
    start()
    mode = _java("com.arcadedb.engine.ComponentFile$MODE")
    try:
        factory = _java("com.arcadedb.database.DatabaseFactory")(str(folder.resolve()))
        is_new = writable and not folder.exists()
        database = (
            factory.create()
            if is_new
            else factory.open(mode.READ_WRITE if writable else mode.READ_ONLY)
        )
        try:
            if is_new:
                _create_schema(database.getSchema())
            yield database
        finally:
            database.close()
    except jpype.JException as error:
        raise StoreError(_message(error)) from None


def _create_schema(schema: Java) -> None:
    """A label is a type, and a pair of labels is a type that extends both."""
    tree = _java("com.arcadedb.schema.Schema$INDEX_TYPE").LSM_TREE
    for label in MAIN_LABELS:
        vertex_type = schema.createVertexType(label)
        vertex_type.createProperty("id", "STRING")
        vertex_type.createTypeIndex(tree, False, "id")
    for kind in ENTITY_KINDS:
        schema.createVertexType(kind)
        labels = _java("java.util.List").of(Label.ENTITY, kind)
        _java("com.arcadedb.query.opencypher.Labels").ensureCompositeType(schema, labels)
    for edge_type in EdgeType:
        schema.createEdgeType(edge_type)


class VertexWriter:
    batch_size = 5_000

    def __init__(self, database: Java) -> None:
        self._database = database
        self._outgoing = _java("com.arcadedb.graph.Vertex$DIRECTION").OUT
        database.setUseWAL(False)  # A store whose update was cut off is never opened again.

    def render(self, part: Part) -> list[Item[Vertex]]:
        return vertices(part)

    def write(self, writes: Writes[Vertex]) -> None:
        found: dict[str, Java] = {}
        for item in self._in_transactions(writes.items):
            old = self._find(item.key) if item.key in writes.replaced else None
            found[item.key] = self._put(item.content, old)
        for item in self._in_transactions(writes.items):
            for link in item.content.links:
                if link.target not in found:
                    found[link.target] = self._find(link.target)
                properties = _flattened(link.properties)
                source = found[item.key].asVertex()
                source.newEdge(link.type, found[link.target], *properties)

    def delete(self, keys: list[str]) -> None:
        for key in self._in_transactions(keys):
            self._find(key).asVertex().delete()

    def _in_transactions(self, work: list[T]) -> Iterator[T]:
        for at in range(0, len(work), self.batch_size):
            self._database.begin()
            yield from work[at : at + self.batch_size]
            self._database.commit()

    def _find(self, key: str) -> Java:
        label, node_id = split_key(key)
        return self._database.lookupByKey(label, "id", node_id).next().getIdentity()

    def _put(self, vertex: Vertex, old: Java) -> Java:
        """Write a vertex without its outgoing edges, and keep those that point to it."""
        if old is None:
            record = self._database.newVertex(_type_name(vertex.labels))
        else:
            for edge in list(old.asVertex().getEdges(self._outgoing)):
                edge.delete()
            record = old.asVertex().modify()
            for name in list(record.getPropertyNames()):
                record.remove(name)
        return record.set(*_flattened(vertex.properties)).save().getIdentity()


@cache
def _type_name(labels: tuple[Label, ...]) -> str:
    names = _java("java.util.List").of(*labels)
    return str(_java("com.arcadedb.query.opencypher.Labels").getCompositeTypeName(names))


def _flattened(properties: dict[str, Value]) -> list[Java]:
    """Names and values in turn, which cross into Java faster than a map."""
    return [
        entry
        for name, value in properties.items()
        for entry in (name, convert_python_to_java(value) if isinstance(value, list) else value)
    ]


def query(database: Java, text: str, parameters: Parameters | None, limit: int | None) -> Rows:
    values = convert_python_to_java(cypher_text.prepare(text, parameters))
    try:
        results = database.query("opencypher", text, jpype.JObject(values, "java.util.Map"))
        with results:
            found = at_most(limit, map(_row, results))
    except _java("com.arcadedb.exception.QueryNotIdempotentException"):
        raise QueryError(cypher_text.READ_ONLY) from None
    except jpype.JException as error:
        message = _message(error)
        if "loadCsv.allow" in message:
            raise QueryError(cypher_text.NO_LOAD_CSV) from None
        # Editors count columns from one, as the other engines do.
        message = re.sub(r"(?<=, column )\d+", lambda at: str(int(at[0]) + 1), message, count=1)
        raise QueryError(f"Cypher: {message}") from None
    columns = list(found[0]) if found else _columns(database, text)
    return Rows(columns, (map(row.get, columns) for row in found))


def _columns(database: Java, text: str) -> list[str]:
    """An empty answer has no names of its own."""
    returned = database.getCypherStatementCache().get(text).getReturnClause()
    return [str(item.getOutputName()) for item in returned.getReturnItems()] if returned else []


def _message(error: Java) -> str:
    """The cause, without the wrappers that only repeat the query."""
    while error.getCause() is not None and "Parsing" not in type(error).__name__:
        error = error.getCause()
    return str(error.getMessage() or type(error).__name__)


def _row(result: Java) -> dict[str, Any]:
    return {str(name): _plain(result.getProperty(name)) for name in result.getPropertyNames()}


def _plain(value: Java) -> Any:
    if isinstance(value, _java("com.arcadedb.graph.Vertex")):
        labels = _java("com.arcadedb.query.opencypher.Labels").getLabels(value)
        return plain_node(map(str, labels), _plain(value.propertiesAsMap()))
    if isinstance(value, _java("com.arcadedb.graph.Edge")):
        return plain_relationship(str(value.getTypeName()), _plain(value.propertiesAsMap()))
    if isinstance(value, _java("com.arcadedb.query.opencypher.traversal.TraversalPath")):
        return plain_path(map(_plain, value.getVertices()), map(_plain, value.getEdges()))
    if isinstance(value, _java("java.util.Map")):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, (_java("java.util.Collection"), jpype.JArray)):
        return [_plain(item) for item in value]
    converted = convert_java_to_python(value)
    if isinstance(converted, float):
        return plain_number(converted)
    return converted if isinstance(converted, str | int | None) else str(value)
