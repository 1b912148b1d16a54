"""A SQLite file whose failures are errors that a user can act on."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kgbuild.errors import KgbuildError

_BUSY_SECONDS = 60


class StoreError(KgbuildError):
    """A file of the graph cannot be read or written."""


class DamagedError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.path = path

    def __str__(self) -> str:
        return f"{self.path} is damaged. Restore it from a backup, or ingest into a new folder."


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explaining_failures():
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *parameters: object) -> list[Any]:
        with self._explaining_failures():
            return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explaining_failures():
            self._connection.executemany(sql, rows)

    def run_script(self, script: str) -> None:
        # executescript would commit the open transaction.
        for statement in script.split(";"):
            self.run(statement)

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next(iter(self.column(sql, *parameters)), None)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        with self._explaining_failures(), self._connection:
            yield

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise DamagedError(self.path) from error
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    remedy = "Free some space or check the disk; finished papers are kept."
                case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
                    remedy = "Check that you may write in the graph's folder."
                case sqlite3.SQLITE_BUSY:
                    remedy = "Another program is writing to it; retry when that has finished."
                case _:
                    raise
            raise StoreError(f"{self.path}: {error}. {remedy}") from error
