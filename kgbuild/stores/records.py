"""Records and corrections: the only stored truth. Every change is one transaction."""

import json
import os
import uuid
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kgbuild.errors import KgbuildError
from kgbuild.record import Record
from kgbuild.stores.codec import Codec
from kgbuild.stores.corrections import CorrectionStore
from kgbuild.stores.database import DamagedError, Database
from kgbuild.stores.grouping import Identity, group
from kgbuild.stores.journal import Journal

FORMAT_VERSION = 1
_FILE = "records.sqlite"
_BEST_FORMAT_FIRST = ("jats", "tei", "pdf", "markdown", "text")
_SCHEMA = f"""
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sources (
    digest TEXT PRIMARY KEY, paper_id TEXT, format TEXT NOT NULL, arxiv_version INTEGER,
    versions TEXT NOT NULL, identity BLOB NOT NULL
);
CREATE INDEX sources_by_paper ON sources (paper_id);
CREATE TABLE records (digest TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE source_keys (key TEXT, digest TEXT, PRIMARY KEY (key, digest)) WITHOUT ROWID;
CREATE INDEX source_keys_by_digest ON source_keys (digest);
CREATE TABLE paths (path BLOB PRIMARY KEY, digest TEXT NOT NULL);
CREATE INDEX paths_by_digest ON paths (digest);
CREATE TABLE problems (path BLOB PRIMARY KEY, message TEXT NOT NULL);
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY AUTOINCREMENT, identities BLOB NOT NULL, body BLOB NOT NULL
);
CREATE TABLE correction_keys (key TEXT, number INTEGER, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE journal (number INTEGER PRIMARY KEY, token TEXT, paper_id TEXT, entity_key TEXT);
PRAGMA user_version = {FORMAT_VERSION}
"""
_RECORD = Codec[Record](Record)
_IDENTITY = Codec[Identity](Identity)


class NoGraphError(KgbuildError):
    """The folder holds no graph."""


class NewerFormatError(KgbuildError):
    """A later release wrote the graph."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    """One content, and every path at which it was found."""

    digest: str
    format: str
    arxiv_version: int | None
    identity: Identity
    paths: tuple[Path, ...]

    @property
    def names(self) -> list[str]:
        return sorted({file_name(path) for path in self.paths})


def file_name(path: Path) -> str:
    """A file's name as text that any output can hold, whatever bytes it has on disk."""
    return os.fsencode(path.name).decode(errors="replace")


def is_graph(directory: Path) -> bool:
    return os.path.isfile(directory / _FILE)


@contextmanager
def open_records(directory: Path, *, create: bool = False) -> Iterator["RecordStore"]:
    missing = NoGraphError(
        f"There is no graph in {directory}. "
        "Make one with `kgbuild ingest`, or name another with --graph."
    )
    if not create and not is_graph(directory):
        raise missing
    with closing(Database(directory / _FILE)) as database:
        version = database.value("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise NewerFormatError(
                f"{directory} has format {version}, and this kgbuild reads up to "
                f"{FORMAT_VERSION}. Upgrade kgbuild to open it."
            )
        if version == 0:
            if not create:
                raise missing
            _create(database)
        yield RecordStore(database)


def _create(database: Database) -> None:
    # SQLite's own locks do not wait for a change of journal mode.
    with FileLock(database.path.with_suffix(".lock")):
        if database.value("PRAGMA user_version") == 0:
            database.run("PRAGMA journal_mode = WAL")
            with database.transaction():
                database.run_script(_SCHEMA)
                database.run("INSERT INTO settings VALUES ('graph_id', ?)", uuid.uuid4().hex)


class RecordStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.journal = Journal(database)
        self.corrections = CorrectionStore(database, self.journal, self._identities)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._database.transaction(write=False):
            yield

    def setting(self, name: str) -> str | None:
        value: str | None = self._database.value("SELECT value FROM settings WHERE name = ?", name)
        return value

    def set_setting(self, name: str, value: str) -> None:
        self._database.run("REPLACE INTO settings VALUES (?, ?)", name, value)

    def paper_ids(self) -> list[str]:
        return self._database.column("SELECT DISTINCT paper_id FROM sources ORDER BY 1")

    def sources(self, paper_id: str) -> list[Source]:
        """A paper's sources; its facts come from the first."""
        rows = self._database.run(
            "SELECT digest, format, arxiv_version, identity FROM sources WHERE paper_id = ?",
            paper_id,
        )
        sources = [
            Source(
                digest=digest,
                format=source_format,
                arxiv_version=version,
                identity=_IDENTITY.load(identity),
                paths=tuple(self._paths(digest)),
            )
            for digest, source_format, version, identity in rows
        ]
        return _best_first(sources)

    def record(self, paper_id: str) -> Record:
        """The record that a paper's facts come from."""
        sources = self.sources(paper_id)
        if not sources:
            raise KgbuildError(f"No paper has the ID {paper_id}; it may just have been removed.")
        body = self._database.value("SELECT body FROM records WHERE digest = ?", sources[0].digest)
        try:
            return _RECORD.decompress(body)
        except zlib.error as error:
            raise DamagedError(self._database.path) from error

    def count_sources(self) -> int:
        return int(self._database.value("SELECT count(*) FROM sources"))

    def count_outdated(self, versions: Mapping[str, str]) -> int:
        sql = "SELECT count(*) FROM sources WHERE versions != ?"
        return int(self._database.value(sql, _canonical(versions)))

    def paper_at(self, path: Path) -> str | None:
        sql = "SELECT paper_id FROM paths JOIN sources USING (digest) WHERE path = ?"
        paper_id: str | None = self._database.value(sql, bytes(path))
        return paper_id

    def add(self, path: Path, digest: str, source_format: str, record: Record) -> None:
        """Stores a record, in place of an outdated one and of what `path` held before."""
        identity = Identity.of(record.paper)
        with self._database.transaction():
            former_keys = self._delete_source(digest)
            self._database.run(
                "INSERT INTO sources VALUES (?, NULL, ?, ?, ?, ?)",
                digest,
                source_format,
                record.paper.metadata.arxiv_version,
                _canonical(record.versions),
                _IDENTITY.dump(identity),
            )
            self._database.run(
                "INSERT INTO records VALUES (?, ?)", digest, _RECORD.compress(record)
            )
            self._database.run_many(
                "INSERT INTO source_keys VALUES (?, ?)", [(key, digest) for key in identity.keys]
            )
            self._regroup([*former_keys, *identity.keys])
            self._point(path, digest)

    def reuse(self, path: Path, digest: str, versions: Mapping[str, str]) -> bool:
        """Notes that `path` holds this content, if it has a record that is up to date."""
        with self._database.transaction():
            stored = self._database.value("SELECT versions FROM sources WHERE digest = ?", digest)
            if stored != _canonical(versions):
                return False
            self._point(path, digest)
            return True

    def remove(self, paper_id: str) -> None:
        """Takes out every source of a paper. Its corrections stay, for its return."""
        with self._database.transaction():
            keys = []
            for source in self.sources(paper_id):
                self._database.run("DELETE FROM paths WHERE digest = ?", source.digest)
                keys += self._delete_source(source.digest)
            self._regroup(keys)

    def problems(self) -> dict[Path, str]:
        rows = self._database.run("SELECT path, message FROM problems ORDER BY path")
        return {Path(os.fsdecode(path)): message for path, message in rows}

    def add_problem(self, path: Path, message: str) -> None:
        self._database.run("REPLACE INTO problems VALUES (?, ?)", bytes(path), message)

    def forget_problem(self, path: Path) -> None:
        self._database.run("DELETE FROM problems WHERE path = ?", bytes(path))

    def _identities(self, paper_id: str) -> tuple[Identity, ...]:
        return tuple(source.identity for source in self.sources(paper_id))

    def _paths(self, digest: str) -> list[Path]:
        paths = self._database.column("SELECT path FROM paths WHERE digest = ? ORDER BY 1", digest)
        return [Path(os.fsdecode(path)) for path in paths]

    def _point(self, path: Path, digest: str) -> None:
        self.forget_problem(path)
        if self._digest_at(path) != digest:
            self._vacate(path)
            self._database.run("INSERT INTO paths VALUES (?, ?)", bytes(path), digest)
            self._touch(digest)
        # A file that is gone was renamed to this one if it had the same content, and was moved
        # and changed if it had the same name and paper. Any other stays until it is removed.
        for other, content in self._database.run(
            "SELECT path, digest FROM paths JOIN sources USING (digest) WHERE paper_id = ?",
            self.paper_at(path),
        ):
            former = Path(os.fsdecode(other))
            is_this_file = content == digest or former.name == path.name
            if is_this_file and former != path and not os.path.lexists(former):
                self._vacate(former)

    def _vacate(self, path: Path) -> None:
        """Forgets a path, and its source if no other path holds that."""
        if digest := self._digest_at(path):
            self._database.run("DELETE FROM paths WHERE path = ?", bytes(path))
            self._touch(digest)
            if not self._paths(digest):
                self._regroup(self._delete_source(digest))

    def _digest_at(self, path: Path) -> str | None:
        sql = "SELECT digest FROM paths WHERE path = ?"
        digest: str | None = self._database.value(sql, bytes(path))
        return digest

    def _touch(self, digest: str) -> None:
        sql = "SELECT paper_id FROM sources WHERE digest = ?"
        self.journal.add(paper_ids=self._database.column(sql, digest))

    def _delete_source(self, digest: str) -> list[str]:
        """Returns the keys that it had."""
        self._touch(digest)
        keys = self._database.column("SELECT key FROM source_keys WHERE digest = ?", digest)
        for table in ("sources", "records", "source_keys"):
            self._database.run(f"DELETE FROM {table} WHERE digest = ?", digest)
        return keys

    def _regroup(self, keys: Iterable[str]) -> None:
        """Groups afresh the few sources that these keys reach."""
        identities: dict[str, Identity] = {}
        former: dict[str, str | None] = {}
        pending = set(keys)
        while pending:
            for digest, paper_id, identity in self._database.run(
                "SELECT digest, paper_id, identity FROM source_keys JOIN sources USING (digest) "
                "WHERE key = ?",
                pending.pop(),
            ):
                if digest not in identities:
                    identities[digest], former[digest] = _IDENTITY.load(identity), paper_id
                    pending.update(identities[digest].keys)
        for paper_id, digests in group(identities).items():
            for digest in digests:
                if former[digest] != paper_id:
                    sql = "UPDATE sources SET paper_id = ? WHERE digest = ?"
                    self._database.run(sql, paper_id, digest)
                    self.journal.add(paper_ids=filter(None, (former[digest], paper_id)))


def _best_first(sources: list[Source]) -> list[Source]:
    latest = max((source.arxiv_version or 0 for source in sources), default=0)

    def rank(source: Source) -> tuple[int, int, int, str]:
        # A published paper is as late as its latest preprint, and wins a tie with it.
        preprint = source.arxiv_version or 0
        version = preprint or (latest if source.identity.doi else 0)
        return -version, _BEST_FORMAT_FIRST.index(source.format), preprint, source.digest

    return sorted(sources, key=rank)


def _canonical(versions: Mapping[str, str]) -> str:
    return json.dumps(dict(versions), sort_keys=True)
