"""Adding files to a graph. Each finished file is stored at once, so a run can end at any point."""

import os
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from kgbuild.pipeline.files import digest_of, located, read_content, skipped
from kgbuild.pipeline.pool import Pool, process_files
from kgbuild.pipeline.worker import Extraction
from kgbuild.readers import UnreadableError
from kgbuild.stores.records import RecordStore
from kgbuild.stores.refresh import open_catalog
from kgbuild.stores.rows import Problem, ProblemKind


@dataclass(frozen=True, slots=True, kw_only=True)
class IngestReport:
    """Counts of files, so far or in the end."""

    total: int  # Of the types that can be read.
    ignored: int = 0  # Of other types.
    extracted: int = 0
    unchanged: int = 0  # Their content was in the graph already, under this name or another.
    skipped: int = 0
    problems: tuple[Problem, ...] = ()  # Each skipped file, and notes on the extracted ones.
    seconds: dict[str, float] = field(default_factory=dict)  # By stage, summed over workers.

    @property
    def done(self) -> int:
        return self.extracted + self.unchanged + self.skipped


class Ingest:
    """One run, by the one writer."""

    def __init__(
        self,
        directory: Path,
        records: RecordStore,
        versions: Mapping[str, str],
        report: IngestReport,
        progress: Callable[[IngestReport], None],
    ) -> None:
        self._directory = directory
        self._records = records
        self._versions = versions
        self._report = report
        self._progress = progress

    def run(self, paths: Sequence[Path], start_pool: Callable[[int], Pool]) -> IngestReport:
        self._progress(self._report)
        self._forget_settled_problems()
        copies = self._new_contents(paths)
        if not copies:
            return self._report
        digests = {same[0]: digest for digest, same in copies.items()}

        def read_again(path: Path) -> bytes:
            content = read_content(path)
            if digest_of(path, content) != digests[path]:
                raise UnreadableError(path.name, "it changed while being read", "ingest it again")
            return content

        with closing(start_pool(len(digests))) as pool:
            for path, outcome in process_files(pool, digests, read_again):
                digest = digests[path]
                if isinstance(outcome, UnreadableError):
                    for copy in copies[digest]:
                        self._skip(copy, outcome)
                else:
                    self._store(copies[digest], digest, outcome)
        return self._report

    def _forget_settled_problems(self) -> None:
        for path in self._records.problems():
            # A folder that is still closed is reported afresh when it is walked.
            if not os.path.lexists(path) or os.path.isdir(path):
                self._records.forget_problem(path)

    def _new_contents(self, paths: Sequence[Path]) -> dict[str, list[Path]]:
        """The paths that need extracting, by digest."""
        copies: dict[str, list[Path]] = {}
        for path in paths:
            try:
                digest = digest_of(path, read_content(path))
            except UnreadableError as error:
                self._skip(path, error)
                continue
            if self._records.reuse(located(path), digest, self._versions):
                self._count(unchanged=1)
            else:
                copies.setdefault(digest, []).append(path)
        return copies

    def _store(self, paths: Sequence[Path], digest: str, extraction: Extraction) -> None:
        started = time.perf_counter()
        first, *copies = map(located, paths)
        self._records.add(first, digest, extraction.format, extraction.record)
        for copy in copies:
            self._records.reuse(copy, digest, self._versions)
        stored = time.perf_counter()
        with open_catalog(self._directory, self._records) as catalog:
            paper_id = self._records.paper_at(first)
            problems = catalog.problems(paper_id) if paper_id else []
        seconds = Counter(self._report.seconds)
        seconds.update(extraction.seconds)
        seconds.update({"store": stored - started, "link": time.perf_counter() - stored})
        self._report = replace(self._report, seconds=dict(seconds))
        failed = any(problem.kind is ProblemKind.SKIPPED for problem in problems)
        self._count(problems, extracted=not failed, skipped=failed, unchanged=len(copies))

    def _skip(self, path: Path, error: UnreadableError) -> None:
        problem = skipped(path, error)
        if os.path.lexists(path):
            self._records.add_problem(located(path), problem.message)
        self._count([problem], skipped=1)

    def _count(
        self,
        problems: Sequence[Problem] = (),
        *,
        extracted: int = 0,
        unchanged: int = 0,
        skipped: int = 0,
    ) -> None:
        report = self._report
        self._report = replace(
            report,
            extracted=report.extracted + extracted,
            unchanged=report.unchanged + unchanged,
            skipped=report.skipped + skipped,
            problems=(*report.problems, *(p for p in problems if p not in report.problems)),
        )
        self._progress(self._report)
