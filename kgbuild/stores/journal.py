"""What each change to the records touched, so that the catalog relinks only that."""

import secrets
from collections.abc import Iterable

from kgbuild.stores.database import Database


class Journal:
    """A position holds a random token, so one from another copy of the records is told apart."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def position(self) -> str:
        sql = "SELECT number || ':' || token FROM journal ORDER BY number DESC LIMIT 1"
        return self._database.value(sql) or "0:"

    def add(self, *, paper_ids: Iterable[str] = (), entity_keys: Iterable[str] = ()) -> None:
        for column, values in (("paper_id", paper_ids), ("entity_key", entity_keys)):
            self._database.run_many(
                f"INSERT INTO journal (token, {column}) VALUES (?, ?)",
                [(secrets.token_hex(4), value) for value in values],
            )

    def since(self, position: str) -> tuple[set[str], set[str]] | None:
        """The paper IDs and entity keys touched after `position`, or None if it is not ours."""
        number, _, token = position.partition(":")
        stored = self._database.value("SELECT token FROM journal WHERE number = ?", number)
        if (stored or "") != token:
            return None
        rows = self._database.run(
            "SELECT paper_id, entity_key FROM journal WHERE number > ?", number
        )
        return {paper for paper, _ in rows if paper}, {key for _, key in rows if key}
