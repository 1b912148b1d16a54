"""The files of the stores that live in a graph's folder."""

import shutil
import sqlite3
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.errors import KgbuildError
from kgbuild.indexes.following import is_mapped_alike
from kgbuild.indexes.ledger import Stamp, fingerprint
from kgbuild.stores.catalog import Catalog

LEDGER = "ledger.sqlite"
LOCK = "lock"
# ArcadeDB rewrites these even after only reading, and does without them.
_UNSEALED = ("statistics.json", "last-tx-id.bin")


class IndexFailedError(KgbuildError):
    """An index cannot be written or read, even afresh."""

    @classmethod
    def at(cls, folder: Path, cause: object) -> "IndexFailedError":
        return cls(
            f"{folder}: cannot use this index: {cause}. No facts are lost; "
            "check that the disk has room and that you may write to the folder."
        )


def index_folder(catalog: Catalog, name: str) -> Path:
    return catalog.directory / "indexes" / name


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Make the folder, and turn a failure of its disk into a message."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise IndexFailedError.at(folder, error) from error


def seal(store: Path) -> int:
    """A number that changes when any of a store's files is written to, added or lost."""
    sealed = sorted(file for file in store.iterdir() if not file.name.startswith(_UNSEALED))
    stats = ((file.name, file.stat()) for file in sealed)
    return fingerprint([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])


def usable(
    folder: Path, catalog: Catalog, stamp: Stamp | None, failed: Stamp | None
) -> Stamp | None:
    """The stamp, unless its store has failed, was tampered with, or is mapped another way."""
    if stamp is None or stamp == failed or not is_mapped_alike(stamp, catalog):
        return None
    try:
        return stamp if seal(folder / stamp.folder) == stamp.seal else None
    except FileNotFoundError:
        return None


def remove_stores(folder: Path, keep: Container[str] = ()) -> None:
    for store in folder.iterdir():
        if store.is_dir() and store.name not in keep:
            shutil.rmtree(store, ignore_errors=True)  # Windows spares files that a reader has open.
