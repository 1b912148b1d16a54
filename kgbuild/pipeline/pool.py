"""Spreads files over workers, with a bounded number in flight."""

import os
import queue
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Protocol

from kgbuild.errors import KgbuildError
from kgbuild.pipeline.models import Models
from kgbuild.pipeline.worker import Extraction, Worker
from kgbuild.readers import UnreadableError
from kgbuild.stores.records import file_name

Outcome = Extraction | UnreadableError

_BUDGET_MB = 3000
_PARENT_MB = 400
_WORKER_MB = 900


class Pool(Protocol):
    def workers(self) -> int:
        """How many there are now. Raises if no more work can be done."""

    def submit(self, name: str, content: bytes) -> Future[Outcome]: ...

    def close(self) -> None: ...


class LocalPool:
    """Worker processes on this machine. The cores that have no worker become threads."""

    def __init__(self, models: Models, jobs: int | None, files: int) -> None:
        if jobs is not None and jobs < 1:
            raise KgbuildError(f"jobs must be at least 1, not {jobs}.")
        fitting = (_BUDGET_MB - _PARENT_MB) // _WORKER_MB if models.device == "cpu" else 1
        jobs = min(files, jobs or min(fitting, _cores()))
        self._workers = [Worker(models, max(1, _cores() // jobs)) for _ in range(jobs)]
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(jobs)

    def workers(self) -> int:
        return len(self._workers)

    def submit(self, name: str, content: bytes) -> Future[Outcome]:
        return self._threads.submit(self._process, name, content)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _process(self, name: str, content: bytes) -> Outcome:
        worker = self._idle.get()
        try:
            return worker.process(name, content)
        finally:
            self._idle.put(worker)


def process_files(
    pool: Pool, paths: Iterable[Path], read: Callable[[Path], bytes]
) -> Iterator[tuple[Path, Outcome]]:
    """Each file's outcome, as soon as it is ready."""
    running: dict[Future[Outcome], Path] = {}

    def drain(per_worker: int) -> Iterator[tuple[Path, Outcome]]:
        while running and len(running) >= per_worker * pool.workers():
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    for path in paths:
        try:
            content = read(path)
        except UnreadableError as error:
            yield path, error
            continue
        running[pool.submit(file_name(path), content)] = path
        yield from drain(per_worker=2)  # Each worker's next file is ready for it.
    yield from drain(per_worker=0)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
