"""The SPARQL store: Oxigraph, as a series of snapshots that never change once published.

An update clones the last snapshot with hard links, changes the clone, and publishes it by
committing the ledger. So a reader needs no lock, and an update that is killed leaves only litter.
"""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pyoxigraph import NamedNode, Quad, Store, Triple

from kgbuild.indexes import files, sparql_results, sparql_text
from kgbuild.indexes.following import follow, is_current, stamp_of
from kgbuild.indexes.ledger import Item, Ledger, Stamp, Writes, fingerprint, read_stamp, revise
from kgbuild.indexes.rows import Parameters, Rows
from kgbuild.indexes.sparql_results import Answer, Serialized
from kgbuild.mapping.names import prefixes
from kgbuild.mapping.parts import Part
from kgbuild.mapping.rdf import schema_triples, triples
from kgbuild.stores.catalog import Catalog

T = TypeVar("T")

# One for a snapshot that is retired under its reader, one for a damaged one, and one that works.
_ATTEMPTS = 3


class RdfIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._folder = files.index_folder(catalog, "sparql")
        self._base_iri = stamp_of(catalog).base_iri
        self._prefixes = prefixes(self._base_iri)

    def query(
        self, text: str, parameters: Parameters | None = None, limit: int | None = None
    ) -> Rows:
        """Answer a query of any form with rows, and fail if there are more than `limit`."""
        return self._answer(text, parameters, lambda answer: sparql_results.rows(answer, limit))

    def serialize(self, text: str, accept: Sequence[str], limit: int | None = None) -> Serialized:
        """Answer in the first of the media types that suits the query's form."""
        return self._answer(
            text, None, lambda a: sparql_results.serialize(a, accept, limit, self._prefixes)
        )

    def update(self) -> None:
        """Do now what the next query would do first."""
        with files.working_in(self._folder):
            self._snapshot(failed=None)

    def _answer(self, text: str, parameters: Parameters | None, read: Callable[[Answer], T]) -> T:
        query = sparql_text.prepare(text, parameters or {}, self._prefixes)
        snapshot = None
        with files.working_in(self._folder):
            for _ in range(_ATTEMPTS):
                snapshot = self._snapshot(failed=snapshot)
                try:
                    store = Store.read_only(str(self._folder / snapshot.folder))
                    return read(store.query(query, prefixes=self._prefixes))
                except (OSError, RuntimeError) as error:  # Oxigraph's word for corruption.
                    cause = str(error)
        raise files.IndexFailedError.at(self._folder, cause)

    def _snapshot(self, failed: Stamp | None) -> Stamp:
        """The current snapshot or, while another process is making that, the last one."""
        last = self._usable(read_stamp(self._folder / files.LEDGER), failed)
        if last and is_current(last, self._catalog):
            return last
        try:
            with FileLock(self._folder / files.LOCK, blocking=last is None):
                return revise(self._folder / files.LEDGER, lambda x: self._publish(x, failed))
        except Timeout:
            assert last is not None
            return last

    def _usable(self, stamp: Stamp | None, failed: Stamp | None) -> Stamp | None:
        return files.usable(self._folder, self._catalog, stamp, failed)

    def _publish(self, ledger: Ledger, failed: Stamp | None) -> Stamp:
        last = self._usable(ledger.stamp, failed)
        if last and is_current(last, self._catalog):  # Made while we waited for the lock.
            return last
        files.remove_stores(self._folder, keep=[last.folder] if last else [])
        target = self._folder / uuid.uuid4().hex
        try:
            self._build(ledger, last, target)
        except RuntimeError as error:
            if last is None:
                raise files.IndexFailedError.at(self._folder, error) from error
            return self._publish(ledger, failed=last)
        stamp = replace(stamp_of(self._catalog), folder=target.name, seal=files.seal(target))
        ledger.stamp = stamp
        return stamp

    def _build(self, ledger: Ledger, last: Stamp | None, target: Path) -> None:
        """The store closes on return, as it must before it is sealed."""
        if last:
            Store.read_only(str(self._folder / last.folder)).backup(target)
            store = Store(target)
        else:
            ledger.start_over()
            store = Store(target)
            store.extend(_quads(schema_triples()))
        follow(self._catalog, ledger, _TripleWriter(store, self._base_iri))
        store.flush()


class _TripleWriter:
    """An item is all the triples of one subject."""

    batch_size = 30_000

    def __init__(self, store: Store, base_iri: str) -> None:
        self._store = store
        self._base_iri = base_iri

    def render(self, part: Part) -> list[Item[list[Triple]]]:
        about: defaultdict[str, list[Triple]] = defaultdict(list)
        for triple in triples((*part.nodes, *part.shared), part.edges, self._base_iri):
            assert isinstance(triple.subject, NamedNode)
            about[triple.subject.value.removeprefix(self._base_iri)].append(triple)
        return [Item(key, fingerprint(list(map(str, said))), said) for key, said in about.items()]

    def write(self, writes: Writes[list[Triple]]) -> None:
        self.delete(writes.replaced)
        self._store.bulk_extend(_quads(t for item in writes.items for t in item.content))

    def delete(self, keys: Iterable[str]) -> None:
        subjects = " ".join(str(NamedNode(self._base_iri + key)) for key in keys)
        self._store.update(f"DELETE {{ ?s ?p ?o }} WHERE {{ VALUES ?s {{ {subjects} }} ?s ?p ?o }}")


def _quads(statements: Iterable[Triple]) -> Iterable[Quad]:
    return (Quad(triple.subject, triple.predicate, triple.object) for triple in statements)
