"""The Cypher store that needs no server: ArcadeDB, inside this process.

It is changed in place, so readers share a lock that an update holds alone. An update that is cut
off breaks the seal on its files, and the next one starts afresh.
"""

import os
import threading
from contextlib import closing, suppress
from dataclasses import replace

from filelock import ReadWriteLock

from kgbuild.indexes import arcade, files
from kgbuild.indexes.following import follow, is_current, stamp_of
from kgbuild.indexes.ledger import Ledger, Stamp, read_stamp, revise
from kgbuild.indexes.rows import Parameters, Rows
from kgbuild.stores.catalog import Catalog

# ArcadeDB opens a database only once in a process.
_IN_THIS_PROCESS = threading.Lock()
# A round finds the store stale, or damaged, or answers. Other processes may cost a few more.
_ROUNDS = 5


class EmbeddedIndex:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._folder = files.index_folder(catalog, "cypher")
        self._store = self._folder / "store"

    def query(
        self, text: str, parameters: Parameters | None = None, limit: int | None = None
    ) -> Rows:
        """Answer a query that only reads, and fail if there are more than `limit` rows."""
        with _IN_THIS_PROCESS, files.working_in(self._folder), closing(self._lock()) as lock:
            failed, cause = None, "its files keep changing"
            for _ in range(_ROUNDS):
                with lock.read_lock():
                    stamp = read_stamp(self._folder / files.LEDGER)
                    if self._is_ready(stamp, failed):
                        try:
                            with arcade.opened(self._store, writable=False) as database:
                                return arcade.query(database, text, parameters, limit)
                        except arcade.StoreError as error:
                            failed, cause = stamp, str(error)
                self._update(lock, failed)
        raise files.IndexFailedError.at(self._folder, cause)

    def update(self) -> None:
        """Do now what the next query would do first."""
        with _IN_THIS_PROCESS, files.working_in(self._folder), closing(self._lock()) as lock:
            arcade.start()
            if not self._is_ready(read_stamp(self._folder / files.LEDGER), failed=None):
                self._update(lock, failed=None)

    def _lock(self) -> ReadWriteLock:
        path = self._folder / files.LOCK
        with suppress(FileNotFoundError):
            os.truncate(path, 0)  # The lock is an empty SQLite file, which damage would spoil.
        return ReadWriteLock(path, is_singleton=False)

    def _is_sound(self, stamp: Stamp | None, failed: Stamp | None) -> bool:
        return files.usable(self._folder, self._catalog, stamp, failed) is not None

    def _is_ready(self, stamp: Stamp | None, failed: Stamp | None) -> bool:
        return is_current(stamp, self._catalog) and self._is_sound(stamp, failed)

    def _update(self, lock: ReadWriteLock, failed: Stamp | None) -> None:
        with lock.write_lock():
            revise(self._folder / files.LEDGER, lambda ledger: self._follow(ledger, failed))

    def _follow(self, ledger: Ledger, failed: Stamp | None) -> None:
        last = ledger.stamp
        if self._is_ready(last, failed):  # Updated while we waited for the lock.
            return
        afresh = not self._is_sound(last, failed)
        if afresh:
            ledger.start_over()
            files.remove_stores(self._folder)
        try:
            with arcade.opened(self._store, writable=True) as database:
                follow(self._catalog, ledger, arcade.VertexWriter(database))
        except arcade.StoreError as error:
            if afresh:
                raise files.IndexFailedError.at(self._folder, error) from error
            self._follow(ledger, failed=last)
        else:
            seal = files.seal(self._store)
            ledger.stamp = replace(stamp_of(self._catalog), folder=self._store.name, seal=seal)
