"""Uploaded files: where they are kept, and their ingests, which run in turn in the background."""

import logging
import os
import re
import shutil
import threading
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, Literal

from kgbuild.errors import KgbuildError
from kgbuild.graph import Graph
from kgbuild.pipeline.ingest import IngestReport
from kgbuild.readers import SUFFIXES
from kgbuild.server.settings import Settings
from kgbuild.stores.catalog import NotFoundError
from kgbuild.stores.records import RecordStore

_logger = logging.getLogger(__name__)

_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069<>:"|?*]')
_LONGEST_STEM_BYTES = 200
_REMEMBERED = 100


class UploadError(KgbuildError):
    """An upload is refused, or was broken off."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Upload:
    """The files of one request, and how far their ingest has come."""

    id: str
    files: tuple[str, ...]
    state: Literal["waiting", "running", "done", "failed"] = "waiting"
    extracted: int = 0
    unchanged: int = 0
    skipped: int = 0
    problems: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()  # Their IDs, once it is done.


class Uploads:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph = graph
        self._settings = settings
        self._folder = (graph.directory / "uploads").resolve()
        self._uploads: dict[str, Upload] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1)
        self._is_closing = False

    def start(self, files: Sequence[tuple[str, BinaryIO]]) -> Upload:
        """Keeps every file or, if one is of a type that cannot be read, none."""
        names = tuple(safe_name(name) for name, _ in files)
        # A folder each, since two papers may both be called paper.pdf.
        paths = [self._folder / uuid.uuid4().hex / name for name in names]
        for path, (_, content) in zip(paths, files, strict=True):
            path.parent.mkdir(parents=True)
            with path.open("xb") as stored:
                shutil.copyfileobj(content, stored)
        upload = Upload(id=uuid.uuid4().hex, files=names)
        with self._lock:
            finished = [old for old in self._uploads.values() if old.state in ("done", "failed")]
            for old in finished[:-_REMEMBERED]:
                del self._uploads[old.id]
            self._uploads[upload.id] = upload
        self._thread.submit(self._run, upload.id, paths)
        return upload

    def all(self) -> list[Upload]:
        """The newest first."""
        with self._lock:
            return list(reversed(self._uploads.values()))

    def get(self, upload_id: str) -> Upload:
        if upload := self._uploads.get(upload_id):
            return upload
        raise NotFoundError(f"No recent upload has the ID {upload_id}.")

    def close(self) -> None:
        """An ingest stops after the paper that it is at."""
        self._is_closing = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        if any(upload.state == "running" for upload in self.all()):
            _logger.warning("Finishing the current paper. Another Ctrl-C stops at once.")

    def _run(self, upload_id: str, paths: list[Path]) -> None:
        def note(**changes: Any) -> None:
            self._uploads[upload_id] = replace(self._uploads[upload_id], **changes)

        def progress(report: IngestReport) -> None:
            if self._is_closing:
                raise UploadError("The service was stopped.")
            note(
                extracted=report.extracted,
                unchanged=report.unchanged,
                skipped=report.skipped,
                problems=tuple(self._without_folder(each.message) for each in report.problems),
            )

        note(state="running")
        models, jobs = self._settings.models, self._settings.jobs
        try:
            self._graph.ingest(*paths, models=models, jobs=jobs, progress=progress)
            note(papers=self._tidy(paths), state="done")
        except Exception as error:
            cause = str(error) if isinstance(error, KgbuildError | OSError) else repr(error)
            note(problems=(*self.get(upload_id).problems, cause), state="failed")

    def _tidy(self, paths: list[Path]) -> tuple[str, ...]:
        """Drops what could not be read, and what a file of the same name and paper replaces."""
        with self._graph.records() as records:
            papers = {path: paper for path in paths if (paper := records.paper_at(path))}
            unread = set(paths) - papers.keys()
            for path in unread:
                records.forget_problem(path)
            replaced = set(self._earlier_versions(records, papers))
        for path in unread | replaced:
            shutil.rmtree(path.parent, ignore_errors=True)
        if replaced:
            # This extracts nothing. It is how the graph learns that the earlier files are gone.
            self._graph.ingest(*papers, models=self._settings.models)
        return tuple(dict.fromkeys(papers.values()))

    def _earlier_versions(self, records: RecordStore, papers: dict[Path, str]) -> Iterator[Path]:
        for path, paper_id in papers.items():
            for other in (known for source in records.sources(paper_id) for known in source.paths):
                is_upload = other.parent.parent == self._folder
                if is_upload and other.name == path.name and other not in papers:
                    yield other

    def _without_folder(self, message: str) -> str:
        return re.sub(re.escape(f"{self._folder}{os.sep}") + r"\w+.", "", message)


def safe_name(name: str) -> str:
    """The last part of a name, as one that any file system takes."""
    path = PureWindowsPath(name)  # It splits at both kinds of slash.
    if path.suffix.lower() not in SUFFIXES:
        raise UploadError(
            f"{path.name!r} is not of a type that can be read: {', '.join(sorted(SUFFIXES))}. "
            "Nothing was uploaded."
        )
    stem = _UNFIT_FOR_A_NAME.sub("_", path.stem).lstrip(". ") or "paper"
    return stem.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore") + path.suffix
