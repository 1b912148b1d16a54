"""Reads and extracts one file at a time in a child process, which keeps the models loaded."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from kgbuild.errors import KgbuildError
from kgbuild.paper import Paper
from kgbuild.pipeline.models import Models
from kgbuild.pipeline.process import CallError, CrashError, Process
from kgbuild.readers import UnreadableError, format_of, read_paper
from kgbuild.record import Record

_CHARACTERS_PER_PATIENCE = 50_000


@dataclass(frozen=True, slots=True)
class Extraction:
    format: str
    record: Record
    seconds: dict[str, float]  # By stage.


class Worker:
    def __init__(self, models: Models, threads: int) -> None:
        self._models = models
        self._threads = threads
        self._process: Process | None = None
        self._is_loading = False
        self._is_stopped = False
        self._lock = threading.Lock()

    def process(self, name: str, content: bytes) -> Extraction | UnreadableError:
        """Returns a fault of this file, and raises one that would befall every file."""
        try:
            try:
                return self._attempt(name, content)
            except CrashError:
                # The file may be innocent, as when the system was short of memory.
                return self._attempt(name, content)
        except UnreadableError as error:
            return error
        except CallError as error:
            if self._is_loading:
                raise KgbuildError(f"The models could not be loaded: {error}.") from error
            return UnreadableError(name, str(error), "try another copy or format of the paper")

    def stop(self) -> None:
        """Breaks off `process`, from any thread, and refuses later files."""
        with self._lock:
            self._is_stopped = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        if self._process:
            self._process.close()

    def _attempt(self, name: str, content: bytes) -> Extraction:
        process, patience = self._living_process(), self._models.patience
        self._is_loading = False
        started = time.perf_counter()
        source_format, paper = process.call(_read, name, content, seconds=patience)
        read = time.perf_counter()
        # After reading, so that a bad file needs no models, and with no limit, as it may download.
        self._is_loading = True
        process.call(_load, self._models, self._threads, seconds=None)
        self._is_loading = False
        loaded = time.perf_counter()
        allowed = patience * (1 + len(paper.text) / _CHARACTERS_PER_PATIENCE)
        record = process.call(_extract, self._models, self._threads, paper, seconds=allowed)
        seconds = {
            "read": read - started,
            "load": loaded - read,
            "extract": time.perf_counter() - loaded,
        }
        return Extraction(source_format, record, seconds)

    def _living_process(self) -> Process:
        with self._lock:
            if self._is_stopped:
                raise KgbuildError("The worker was stopped.")
            if self._process is None or not self._process.is_alive:
                self.close()
                self._process = Process()
            return self._process


# What follows runs in the child.


def _read(name: str, content: bytes) -> tuple[str, Paper]:
    paper = read_paper(name, content)
    return format_of(name, content), paper


@cache
def _extractor(models: Models, threads: int) -> tuple[Callable[[Paper], Record], dict[str, str]]:
    return models.load(threads), models.versions()


def _load(models: Models, threads: int) -> None:
    _extractor(models, threads)


def _extract(models: Models, threads: int, paper: Paper) -> Record:
    extract, versions = _extractor(models, threads)
    return replace(extract(paper), versions=versions)
