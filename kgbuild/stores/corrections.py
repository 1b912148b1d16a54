"""The user's corrections, tied to papers by what identifies them, since paper IDs can change."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kgbuild.errors import KgbuildError
from kgbuild.linking.corrections import Correction, Merge, Split
from kgbuild.stores.codec import Codec
from kgbuild.stores.database import Database
from kgbuild.stores.grouping import Identity, is_same_paper
from kgbuild.stores.journal import Journal

_EVERY_PAPER = "*"
_CORRECTION = Codec[Correction](Correction)
_IDENTITIES = Codec[tuple[Identity, ...]](tuple[Identity, ...])


class StoredCorrection(NamedTuple):
    number: int
    correction: Correction


class CorrectionStore:
    def __init__(
        self,
        database: Database,
        journal: Journal,
        identities_of: Callable[[str], tuple[Identity, ...]],
    ) -> None:
        self._database = database
        self._journal = journal
        self._identities_of = identities_of

    def add(self, correction: Correction) -> int:
        """Returns its number, which is never used again."""
        with self._database.transaction():
            identities = self._identities_of(correction.paper) if correction.paper else ()
            if correction.paper and not identities:
                raise KgbuildError(f"No paper has the ID {correction.paper}.")
            self._database.run(
                "INSERT INTO corrections VALUES (NULL, ?, ?)",
                _IDENTITIES.dump(identities),
                _CORRECTION.dump(correction),
            )
            number = int(self._database.value("SELECT last_insert_rowid()"))
            self._database.run_many(
                "INSERT INTO correction_keys VALUES (?, ?)",
                [(key, number) for key in _keys(identities) or [_EVERY_PAPER]],
            )
            self._touch(number, correction)
        return number

    def undo(self, number: int | None = None) -> StoredCorrection:
        """Takes back a correction: the latest, unless `number` names another."""
        with self._database.transaction():
            stored = self.all()
            if not stored:
                raise KgbuildError("There is no correction to undo.")
            chosen = [entry for entry in stored if number in (None, entry.number)]
            if not chosen:
                raise KgbuildError(f"No correction has the number {number}.")
            self._touch(*chosen[-1])
            for table in ("corrections", "correction_keys"):
                self._database.run(f"DELETE FROM {table} WHERE number = ?", chosen[-1].number)
        return chosen[-1]

    def all(self) -> list[StoredCorrection]:
        rows = self._database.run("SELECT number, body FROM corrections ORDER BY number")
        return [StoredCorrection(number, _CORRECTION.load(body)) for number, body in rows]

    def of(self, paper_id: str) -> list[StoredCorrection]:
        """A paper's own corrections and the graph-wide ones, oldest first."""
        identities = self._identities_of(paper_id)
        return [
            entry
            for entry, theirs in self._with_keys([_EVERY_PAPER, *_keys(identities)])
            if not theirs or is_same_paper(theirs, identities)
        ]

    def without_paper(self) -> list[StoredCorrection]:
        """Those whose paper is not in the graph."""
        return [
            entry
            for entry in self.all()
            if entry.correction.paper and not self._papers(entry.number)
        ]

    def _with_keys(
        self, keys: Iterable[str]
    ) -> list[tuple[StoredCorrection, tuple[Identity, ...]]]:
        sql = "SELECT c.* FROM correction_keys JOIN corrections c USING (number) WHERE key = ?"
        rows = {row for key in keys for row in self._database.run(sql, key)}
        return [
            (StoredCorrection(number, _CORRECTION.load(body)), _IDENTITIES.load(identities))
            for number, identities, body in sorted(rows)
        ]

    def _papers(self, number: int) -> set[str]:
        identities = _IDENTITIES.load(
            self._database.value("SELECT identities FROM corrections WHERE number = ?", number)
        )
        sql = "SELECT paper_id FROM source_keys JOIN sources USING (digest) WHERE key = ?"
        near = {paper for key in _keys(identities) for paper in self._database.column(sql, key)}
        return {paper for paper in near if is_same_paper(identities, self._identities_of(paper))}

    def _touch(self, number: int, correction: Correction) -> None:
        if isinstance(correction, Merge):
            self._journal.add(entity_keys=self._chained_keys(correction))
        else:
            self._journal.add(paper_ids=self._papers(number))

    def _chained_keys(self, merge: Merge) -> set[str]:
        """Every key that the entities of `merge` may go by, through other merges and splits."""
        pairs = [
            {other.source, other.target}
            for _, other in self.all()
            if isinstance(other, Merge | Split)
        ]
        keys = {merge.source, merge.target}
        while reached := [pair for pair in pairs if pair & keys and not pair <= keys]:
            keys.update(*reached)
        return keys


def _keys(identities: Iterable[Identity]) -> set[str]:
    return {key for identity in identities for key in identity.keys}
