"""A knowledge graph in a folder: the one way in for the command line, the service and Python."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgbuild.errors import KgbuildError
from kgbuild.indexes.rows import Parameters, Rows
from kgbuild.mapping.names import check_base_iri
from kgbuild.pipeline import StrPath
from kgbuild.pipeline.files import find_files
from kgbuild.pipeline.ingest import Ingest, IngestReport
from kgbuild.pipeline.models import Models
from kgbuild.pipeline.pool import LocalPool, Pool
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.records import RecordStore, file_name, open_records
from kgbuild.stores.refresh import open_catalog, refresh
from kgbuild.stores.rows import PaperSummary, Problem, ProblemKind

if TYPE_CHECKING:
    from kgbuild.exports import ExportReport
    from kgbuild.indexes.neo4j import SyncReport


_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    papers: int
    sources: int  # Distinct file contents; a paper may have several.
    outdated: int  # Sources that another reader or other models extracted.
    statements: int
    measurements: int
    results: int
    entities: int
    shared_entities: int  # Those that two or more papers name.
    corrections: int
    problems: tuple[Problem, ...]


class Graph:
    """Holds no file open between calls, so threads and processes can share a folder."""

    def __init__(self, directory: StrPath = "kgbuild-graph") -> None:
        self.directory = Path(directory).absolute()

    def __repr__(self) -> str:
        return f"Graph({str(self.directory)!r})"

    def ingest(
        self,
        *paths: StrPath,
        models: StrPath | Models | None = None,
        device: str = "cpu",
        jobs: int | None = None,
        scheduler: str | None = None,
        base_iri: str | None = None,
        progress: Callable[[IngestReport], None] = lambda report: None,
    ) -> IngestReport:
        """Adds files and folders, and makes the graph if there is none.

        A file that cannot be read is in the report's `problems`, and stops no other.
        """
        chosen = Models.choose(models, device)
        if base_iri is not None:
            check_base_iri(base_iri)
        files, others = find_files(paths)

        def start_pool(count: int) -> Pool:
            if scheduler is None:
                return LocalPool(chosen, jobs, count)
            from kgbuild.pipeline.cluster import ClusterPool

            return ClusterPool(chosen, scheduler)

        report = IngestReport(total=len(files), ignored=others)
        versions = chosen.versions()
        self.create()
        with self._only_ingest(), self.records() as records:
            if base_iri is not None:
                records.set_setting("base_iri", base_iri)
            run = Ingest(self.directory, records, versions, report, progress)
            report = run.run(files, start_pool)
            refresh(self.directory, records)
        return report

    def remove(self, paper: str) -> PaperSummary:
        """Takes a paper out until it is ingested again. Its corrections are kept for then."""
        with self.catalog() as catalog:
            summary = catalog.find_paper(paper)
        with self.records() as records:
            records.remove(summary.id)
            refresh(self.directory, records)
        return summary

    def status(self, *, models: StrPath | Models | None = None) -> Status:
        """`models` is what `outdated` is measured against."""
        with self.records() as records, open_catalog(self.directory, records) as catalog:
            return Status(
                **catalog.counts(),
                sources=records.count_sources(),
                outdated=records.count_outdated(Models.choose(models).versions()),
                corrections=len(records.corrections.all()),
                problems=(*_stored_problems(records), *catalog.problems()),
            )

    def sparql(
        self, query: str, parameters: Parameters | None = None, *, limit: int | None = None
    ) -> Rows:
        """A list of rows, each a dict. An answer of more than `limit` rows is an error."""
        from kgbuild.indexes.rdf import RdfIndex

        with self.catalog() as catalog:
            return RdfIndex(catalog).query(query, parameters, limit)

    def cypher(
        self,
        query: str,
        parameters: Parameters | None = None,
        *,
        limit: int | None = None,
        neo4j: bool = False,
    ) -> Rows:
        """Like `sparql`. With `neo4j`, it asks the server that `sync_neo4j` writes to."""
        if neo4j:
            from kgbuild.indexes.neo4j_query import query_neo4j

            return query_neo4j(query, parameters, limit)
        from kgbuild.indexes.embedded import EmbeddedIndex

        with self.catalog() as catalog:
            return EmbeddedIndex(catalog).query(query, parameters, limit)

    def export(
        self,
        path: StrPath | None = None,
        format: str = "turtle",
        *,
        papers: Sequence[str] = (),
        min_confidence: float = 0.0,
        accepted_only: bool = False,
        evidence: bool = True,
        base_iri: str | None = None,
        research_field: str | None = None,
        orkg_ids: StrPath | None = None,
    ) -> "ExportReport":
        """Writes a file whole or not at all; without a path, to standard output."""
        from kgbuild.exports import ExportOptions, export

        options = ExportOptions(
            papers=(papers,) if isinstance(papers, str) else tuple(papers),
            min_confidence=min_confidence,
            accepted_only=accepted_only,
            evidence=evidence,
            base_iri=base_iri,
            research_field=research_field,
            orkg_ids=None if orkg_ids is None else Path(orkg_ids),
        )
        with self.catalog() as catalog:
            return export(catalog, None if path is None else Path(path), format, options)

    def sync_neo4j(self) -> "SyncReport":
        """Brings the server that the NEO4J_* environment variables name up to date."""
        from kgbuild.indexes.neo4j import Neo4jIndex

        with self.catalog() as catalog:
            return Neo4jIndex(catalog).sync()

    # What follows serves the command line and the service, and is no part of the public API.

    def create(self) -> None:
        """Makes an empty graph, unless there is one."""
        try:
            self.directory.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise KgbuildError(
                f"Cannot make a graph in {self.directory}: {error.strerror}."
            ) from error
        with open_records(self.directory, create=True):
            pass

    def records(self) -> AbstractContextManager[RecordStore]:
        return open_records(self.directory)

    @contextmanager
    def catalog(self) -> Iterator[Catalog]:
        with self.records() as records, open_catalog(self.directory, records) as catalog:
            yield catalog

    @contextmanager
    def _only_ingest(self) -> Iterator[None]:
        lock = FileLock(self.directory / "ingest.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            _logger.warning("Waiting for another ingest into %s to finish.", self.directory)
            held = lock.acquire()
        with held:
            yield


def _stored_problems(records: RecordStore) -> Iterator[Problem]:
    for path, message in records.problems().items():
        yield Problem(ProblemKind.SKIPPED, file_name(path), message)
    for number, correction in records.corrections.without_paper():
        message = (
            f"correction {number} is for a paper that is not in the graph: {correction.summary}"
        )
        yield Problem(ProblemKind.UNMATCHED, None, message)
