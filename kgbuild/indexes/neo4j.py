"""Keeps a copy of the graph on the user's Neo4j server, beside whatever else is there.

The ledger on this disk says what the server should hold. It is believed only while a checksum,
which the server computes, agrees. Otherwise the server is asked what it has, and that mends a
sync that was cut off, a new server, and nodes or relationships that someone deleted.

Only labels and types from the mapper's fixed vocabulary are ever written into a statement.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import neo4j
from filelock import FileLock

from kgbuild.indexes import files
from kgbuild.indexes.following import SyncReport, follow, is_current, stamp_of
from kgbuild.indexes.ledger import CHECKSUM_MODULUS, Item, Ledger, Writes, revise
from kgbuild.indexes.neo4j_session import neo4j_session
from kgbuild.indexes.vertices import (
    MAIN_LABELS,
    Vertex,
    split_key,
    vertex_key,
    vertices,
)
from kgbuild.mapping.parts import Label, Part
from kgbuild.stores.catalog import Catalog

__all__ = ["Neo4jIndex", "SyncReport"]

K = TypeVar("K")
Row = dict[str, Any]

# The properties that queries start from.
_LOOKUPS = {
    Label.PAPER: ("id", "file", "doi"),
    Label.ENTITY: ("id", "label"),
    Label.MEASUREMENT: ("id", "si_unit"),
}

# A node stores its fingerprint less the number of its relationships, so that losing one shows.
_FINGERPRINTS = """
MATCH (n:{label} {{kgbuild_graph: $graph}})
WITH n, coalesce(n.kgbuild_digest, 0) + COUNT {{ (n)-[{{kgbuild_graph: $graph}}]->() }} AS print
"""


class Neo4jIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._folder = files.index_folder(catalog, "neo4j")

    def sync(self) -> SyncReport:
        with (
            neo4j_session(neo4j.WRITE_ACCESS) as session,
            files.working_in(self._folder),
            FileLock(self._folder / files.LOCK),
        ):
            server = _Server(session, self._catalog.graph_id)
            return revise(self._folder / files.LEDGER, lambda ledger: self._sync(ledger, server))

    def _sync(self, ledger: Ledger, server: "_Server") -> SyncReport:
        if server.checksum() != ledger.checksum():
            ledger.start_over(server.fingerprints())
        if is_current(ledger.stamp, self._catalog):
            return SyncReport(written=0, deleted=0)
        server.create_schema()
        report = follow(self._catalog, ledger, server)
        ledger.stamp = stamp_of(self._catalog)
        return report


class _Server:
    """The nodes and relationships of one graph. Nothing here matches any others."""

    batch_size = 5_000

    def __init__(self, session: neo4j.Session, graph_id: str) -> None:
        self._session = session
        self._graph_id = graph_id

    def checksum(self) -> tuple[int, int]:
        sums = [
            self._read(label, f"RETURN count(n), sum(print % {CHECKSUM_MODULUS})")[0]
            for label in MAIN_LABELS
        ]
        return sum(count for count, _ in sums), sum(total for _, total in sums)

    def fingerprints(self) -> Iterator[tuple[str, int]]:
        for label in MAIN_LABELS:
            for node_id, fingerprint in self._read(label, "RETURN n.id, print"):
                yield vertex_key(label, node_id), fingerprint

    def create_schema(self) -> None:
        constraints = [
            f"CREATE CONSTRAINT kgbuild_{label} IF NOT EXISTS"
            f" FOR (n:{label}) REQUIRE (n.id, n.kgbuild_graph) IS UNIQUE"
            for label in MAIN_LABELS
        ]
        indexes = [
            f"CREATE INDEX kgbuild_{label}_{name} IF NOT EXISTS FOR (n:{label}) ON (n.{name})"
            for label, names in _LOOKUPS.items()
            for name in names
        ]
        self._session.execute_write(
            lambda transaction: [transaction.run(s).consume() for s in constraints + indexes]
        )

    def render(self, part: Part) -> list[Item[Vertex]]:
        return vertices(part)

    def write(self, writes: Writes[Vertex]) -> None:
        """A node has no digest until its relationships are written, so half a node is noticed."""
        size = self.batch_size
        batches = [writes.items[at : at + size] for at in range(0, len(writes.items), size)]
        for batch in batches:
            self._session.execute_write(self._write_nodes, batch, writes.replaced)
        for batch in batches:
            self._session.execute_write(self._write_links, batch)

    def delete(self, keys: list[str]) -> None:
        self._session.execute_write(self._on_nodes, {key: {} for key in keys}, "DETACH DELETE n")

    def _read(self, label: Label, ending: str) -> list[list[Any]]:
        statement = _FINGERPRINTS.format(label=label) + ending
        # In a write transaction, as a cluster's other members may lag behind.
        return self._session.execute_write(
            lambda transaction: transaction.run(statement, graph=self._graph_id).values()
        )

    def _write_nodes(
        self, transaction: neo4j.ManagedTransaction, items: list[Item[Vertex]], replaced: set[str]
    ) -> None:
        blanks = self._strip(transaction, [item.key for item in items if item.key in replaced])
        rows = []
        for item in items:
            properties, node_id = item.content.properties, split_key(item.key)[1]
            written = {**blanks.get(node_id, {}), **properties, "kgbuild_keys": list(properties)}
            rows.append((item.content.labels, {"id": node_id, "properties": written}))
        for labels, group in _grouped(rows):
            clauses = f"MERGE {_node('n', labels[0], 'id')} SET n:{':'.join(labels)}"
            self._unwind(transaction, group, f"{clauses}, n += row.properties")

    def _strip(self, transaction: neo4j.ManagedTransaction, keys: list[str]) -> dict[str, Row]:
        """Take our relationships off nodes, and return a null for each property of ours.

        The nodes stay, and with them whatever the user has attached.
        """
        records = self._on_nodes(
            transaction,
            {key: {} for key in keys},
            "REMOVE n.kgbuild_digest"
            " FOREACH (link IN [(n)-[r {kgbuild_graph: $graph}]->() | r] | DELETE link)"
            " RETURN n.id, n.kgbuild_keys",
        )
        return {node_id: dict.fromkeys(names or ()) for node_id, names in records}

    def _write_links(
        self, transaction: neo4j.ManagedTransaction, items: list[Item[Vertex]]
    ) -> None:
        rows = []
        for item in items:
            label, node_id = split_key(item.key)
            for link in item.content.links:
                target_label, target_id = split_key(link.target)
                row = {"id": node_id, "target": target_id, "properties": link.properties}
                rows.append(((label, link.type, target_label), row))
        for (label, kind, target_label), group in _grouped(rows):
            self._unwind(
                transaction,
                group,
                f"MATCH {_node('n', label, 'id')} MATCH {_node('m', target_label, 'target')}"
                f" CREATE (n)-[r:{kind} {{kgbuild_graph: $graph}}]->(m) SET r += row.properties",
            )
        digests = {i.key: {"digest": i.fingerprint - len(i.content.links)} for i in items}
        self._on_nodes(transaction, digests, "SET n.kgbuild_digest = row.digest")

    def _on_nodes(
        self, transaction: neo4j.ManagedTransaction, rows: dict[str, Row], clauses: str
    ) -> list[list[Any]]:
        """Run the clauses on the node `n` of each key, with its `row`."""
        addressed = ((split_key(key), row) for key, row in rows.items())
        groups = _grouped((label, {"id": node_id, **row}) for (label, node_id), row in addressed)
        return [
            record
            for label, group in groups
            for record in self._unwind(
                transaction, group, f"MATCH {_node('n', label, 'id')} {clauses}"
            )
        ]

    def _unwind(
        self, transaction: neo4j.ManagedTransaction, rows: list[Row], clauses: str
    ) -> list[list[Any]]:
        statement = f"UNWIND $rows AS row {clauses}"
        return transaction.run(statement, rows=rows, graph=self._graph_id).values()


def _node(variable: str, label: Label, field: str) -> str:
    return f"({variable}:{label} {{id: row.{field}, kgbuild_graph: $graph}})"


def _grouped(pairs: Iterable[tuple[K, Row]]) -> Iterable[tuple[K, list[Row]]]:
    groups: defaultdict[K, list[Row]] = defaultdict(list)
    for key, row in pairs:
        groups[key].append(row)
    return groups.items()
