"""An account of what a store holds, so that an update writes only what differs.

A store holds items under keys. Each item comes from one or more parts of the graph, and goes
when the last of them does.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")

# Keeps a sum over any number of fingerprints within 64 bits.
CHECKSUM_MODULUS = 2**31 - 1

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS stamp (json TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS parts (id TEXT PRIMARY KEY, keys TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS items (
    key TEXT PRIMARY KEY, fingerprint INTEGER NOT NULL, holders INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS orphans ON items (holders) WHERE holders = 0;
"""


@dataclass(frozen=True, slots=True)
class Item(Generic[T]):
    key: str
    fingerprint: int
    content: T


@dataclass(frozen=True, slots=True)
class Writes(Generic[T]):
    """Items for a store to write, and the keys of those that it has in an older form."""

    items: list[Item[T]]
    replaced: set[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Stamp:
    """What a store reflects and, for one on this disk, which files hold it."""

    revision: str
    mapper_version: int
    base_iri: str
    folder: str = ""
    seal: int = 0


def fingerprint(content: object) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(content).encode(), digest_size=7).digest())


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_many = connection.executemany

    @property
    def stamp(self) -> Stamp | None:
        row = self._execute("SELECT json FROM stamp").fetchone()
        return Stamp(**json.loads(row[0])) if row else None

    @stamp.setter
    def stamp(self, stamp: Stamp) -> None:
        self._execute("DELETE FROM stamp")
        self._execute("INSERT INTO stamp VALUES (?)", [json.dumps(asdict(stamp))])

    def checksum(self) -> tuple[int, int]:
        """The number of items, and the sum of their fingerprints."""
        count, total = self._execute(
            "SELECT count(*), coalesce(sum(fingerprint % ?), 0) FROM items", [CHECKSUM_MODULUS]
        ).fetchone()
        return count, total

    def start_over(self, held: Iterable[tuple[str, int]] = ()) -> None:
        """Forget everything but the keys and fingerprints that the store is known to hold."""
        for table in ("stamp", "parts", "items"):
            self._execute(f"DELETE FROM {table}")
        self._execute_many("INSERT OR REPLACE INTO items VALUES (?, ?, 0)", held)

    def release_all(self) -> None:
        """Make an orphan of every item, until a part that holds it is entered again."""
        self._execute("DELETE FROM parts")
        self._execute("UPDATE items SET holders = 0")

    def enter(self, part_id: str, items: list[Item[T]], writes: Writes[T]) -> None:
        """Note a part's present items, and add to `writes` those that the store lacks."""
        keys = json.dumps([item.key for item in items])
        held = dict(
            self._execute(
                "SELECT items.key, fingerprint FROM json_each(?) JOIN items ON items.key = value",
                [keys],
            )
        )
        differing = [item for item in items if held.get(item.key) != item.fingerprint]
        writes.items.extend(differing)
        writes.replaced.update(item.key for item in differing if item.key in held)

        self._release(part_id)
        if items:
            self._execute("INSERT INTO parts VALUES (?, ?)", [part_id, keys])
        self._execute_many(
            "INSERT INTO items VALUES (?, ?, 1) ON CONFLICT (key) DO UPDATE"
            " SET fingerprint = excluded.fingerprint, holders = holders + 1",
            ((item.key, item.fingerprint) for item in items),
        )

    def take_orphans(self, batch_size: int) -> Iterator[list[str]]:
        """Strike out the items that no part holds any longer, and yield their keys."""
        orphans = self._execute("SELECT key FROM items WHERE holders = 0")
        while batch := orphans.fetchmany(batch_size):
            yield [key for (key,) in batch]
        self._execute("DELETE FROM items WHERE holders = 0")

    def _release(self, part_id: str) -> None:
        self._execute(
            "UPDATE items SET holders = holders - 1"
            " WHERE key IN (SELECT value FROM parts, json_each(keys) WHERE parts.id = ?)",
            [part_id],
        )
        self._execute("DELETE FROM parts WHERE id = ?", [part_id])


def read_stamp(path: Path) -> Stamp | None:
    """The last stamp that was committed, without waiting for an update under way."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
            return Ledger(database).stamp
    except sqlite3.DatabaseError:  # Missing or damaged, which the next update mends.
        return None


def revise(path: Path, work: Callable[[Ledger], T]) -> T:
    """Do `work` in one transaction, and once more on a blank ledger if this one is damaged.

    The caller holds the store's lock.
    """
    try:
        return _transact(path, work)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()
    return _transact(path, work)


def _transact(path: Path, work: Callable[[Ledger], T]) -> T:
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.executescript(_SCHEMA)
        with database:
            return work(Ledger(database))
