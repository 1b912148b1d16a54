"""Keeps the catalog in step with the records, and rebuilds it when it is missing or damaged."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from kgbuild.linking import link
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.catalog_writer import CatalogWriter
from kgbuild.stores.database import DamagedError, Database, StoreError
from kgbuild.stores.records import RecordStore
from kgbuild.stores.rows import ProblemKind

_logger = logging.getLogger(__name__)

_FILE = "catalog.sqlite"
_NOTICEABLE_PAPERS = 200
# Everything that decides what the catalog holds for a given record.
_LINKER_SOURCES = {
    "kgbuild": ("linked.py", "linking/*.py", "quantities/*.py", "results/*.py", "stores/*.py"),
    "kgbuild.models": ("mentions/*.tsv",),
    "kgbuild.ontology": ("units.*",),
}


@contextmanager
def open_catalog(directory: Path, records: RecordStore) -> Iterator[Catalog]:
    """A snapshot that reflects every change stored before the call."""
    path = directory / _FILE
    try:
        refresh(directory, records)
        with closing(Database(path)) as database, database.transaction(write=False):
            yield Catalog(database)
    except DamagedError as error:
        if error.path != path:
            raise
        with _lock(directory):
            _discard(path)
        raise StoreError(
            f"{path} was damaged, and has been discarded. Nothing is lost: retry to rebuild it."
        ) from error


def refresh(directory: Path, records: RecordStore) -> None:
    path = directory / _FILE
    with suppress(DamagedError), closing(Database(path)) as database:
        if _state(database).items() >= _target(records).items():
            return
    with _lock(directory):
        try:
            _update(path, records)
        except DamagedError as error:
            if error.path != path:
                raise
            _discard(path)
            _update(path, records)


def _update(path: Path, records: RecordStore) -> None:
    with closing(Database(path)) as database, records.snapshot():
        state, target = _state(database), _target(records)
        if state.items() >= target.items():
            return
        is_ours = all(state.get(name) == target[name] for name in target.keys() - {"position"})
        touched = records.journal.since(state["position"]) if is_ours else None
        database.run_script(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -64000"
        )
        with database.transaction():
            writer = CatalogWriter(database, afresh=touched is None)
            writer.set_state(**target)
            stale = records.paper_ids() if touched is None else _papers(database, *touched)
            if len(stale) >= _NOTICEABLE_PAPERS:
                _logger.warning("Linking %d papers to bring the catalog up to date.", len(stale))
            for paper_id in stale:
                _relink(writer, records, paper_id)


def _papers(database: Database, paper_ids: set[str], entity_keys: set[str]) -> list[str]:
    catalog = Catalog(database)
    entities = filter(None, map(catalog.entity_with_key, entity_keys))
    return sorted(paper_ids.union(*(catalog.papers_of(entity.id) for entity in entities)))


def _relink(writer: CatalogWriter, records: RecordStore, paper_id: str) -> None:
    sources = records.sources(paper_id)
    if not sources:
        writer.remove(paper_id)
        return
    file, record = sources[0].names[0], records.record(paper_id)
    corrections = [entry.correction for entry in records.corrections.of(paper_id)]
    try:
        paper = link(record, paper_id=paper_id, file=file, corrections=corrections)
    except Exception as error:
        # One paper that trips the linker must not make the whole graph unreadable.
        writer.remove(paper_id)
        message = f"linking failed ({error!r}). This is a fault in kgbuild; please report it."
        writer.add_problem(paper_id, file, ProblemKind.SKIPPED, message)
        return
    aliases = [
        alias
        for source in sources
        for alias in (*source.names, source.identity.doi, source.identity.arxiv)
        if alias
    ]
    writer.put(paper, aliases)


def _state(database: Database) -> dict[str, str]:
    if not database.run("SELECT 1 FROM sqlite_master WHERE name = 'state'"):
        return {}
    return dict(database.run("SELECT name, value FROM state"))


def _target(records: RecordStore) -> dict[str, str | None]:
    return {
        "linker": _linker_version(),
        "graph_id": records.setting("graph_id"),
        "base_iri": records.setting("base_iri"),
        "position": records.journal.position,
    }


@cache
def _linker_version() -> str:
    """A hash of the linker's source, so that no change to it can leave stale values behind."""
    digest = hashlib.sha256()
    for package, patterns in _LINKER_SOURCES.items():
        for pattern in patterns:
            for source in sorted(Path(str(files(package))).glob(pattern)):
                digest.update(source.read_bytes())
    return digest.hexdigest()


def _lock(directory: Path) -> FileLock:
    return FileLock(directory / "catalog.lock")


def _discard(path: Path) -> None:
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
