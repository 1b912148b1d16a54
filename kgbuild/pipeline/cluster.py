"""Reading and extraction on a Dask cluster. Files travel as bytes, and records come back."""

import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from kgbuild.errors import KgbuildError
from kgbuild.pipeline.models import Models
from kgbuild.pipeline.pool import Outcome
from kgbuild.pipeline.worker import Worker
from kgbuild.readers import UnreadableError

_CONNECT_SECONDS = 10


class ClusterError(KgbuildError):
    """The cluster cannot do the work."""


class ClusterPool:
    def __init__(self, models: Models, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ClusterError(
                "--scheduler needs Dask. Install kgbuild with its `cluster` extra."
            ) from error
        self._models, self._versions, self._address = models, _versions(models), address
        seconds = min(models.patience, _CONNECT_SECONDS)
        try:
            self._client: Any = Client(address, timeout=seconds, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ClusterError(
                f"Cannot reach a Dask scheduler at {address}: {error}. "
                "Check the address, and that the scheduler is running."
            ) from error

    def workers(self) -> int:
        with self._explaining_failures():
            if not (count := len(self._client.nthreads())):
                # The nanny may be restarting the only one, or a batch queue starting the first.
                try:
                    self._client.wait_for_workers(1, timeout=self._models.patience)
                except TimeoutError as error:
                    raise ClusterError(
                        f"The scheduler at {self._address} has had no worker for "
                        f"{self._models.patience:.0f} seconds. Start some, and ingest again."
                    ) from error
        return count or 1

    def submit(self, name: str, content: bytes) -> Future[Outcome]:
        outcome: Future[Outcome] = Future()

        def settle(task: Any) -> None:
            try:
                outcome.set_result(self._outcome(name, task))
            except KgbuildError as error:
                outcome.set_exception(error)

        with self._explaining_failures(), warnings.catch_warnings():
            # Scattered bytes would be lost with their worker; a task's own are sent again.
            warnings.filterwarnings("ignore", "Sending large graph")
            task = self._client.submit(
                _process, self._models, self._versions, name, content, pure=False
            )
        # Not a Dask callback: those share one thread, which a closing client can block for good.
        threading.Thread(target=settle, args=(task,), daemon=True).start()
        return outcome

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _outcome(self, name: str, task: Any) -> Outcome:
        from distributed import KilledWorker

        with self._explaining_failures():
            try:
                outcome: Outcome = task.result()
            except KilledWorker:
                return UnreadableError(
                    name, "several workers died while they had it", "give workers more memory"
                )
        return outcome

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except KgbuildError:
            raise
        except (Exception, CancelledError) as error:
            cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
            raise ClusterError(
                f"The cluster at {self._address} failed: {cause}. Check that it is running, with "
                "this version of kgbuild on every machine. Finished papers are kept."
            ) from error


def _versions(models: Models) -> dict[str, str]:
    return {"kgbuild": version("kgbuild"), **models.versions()}


# What follows runs on a Dask worker, whose tasks take turns at one child process. So the models
# load once, the worker's threads go to them, and a file that hangs cannot take the worker along.
_turn = threading.Lock()
_workers: dict[str, Worker] = {}  # The latest alone, by its models and their versions.


def _process(models: Models, expected: dict[str, str], name: str, content: bytes) -> Outcome:
    from distributed import get_worker

    host, found = get_worker(), _versions(models)
    if differences := [
        f"{part} {found.get(part)}, not {wanted}"
        for part, wanted in expected.items()
        if found.get(part) != wanted
    ]:
        raise ClusterError(
            f"The worker at {host.address} has {'; '.join(differences)}. "
            "Give every worker the same kgbuild and models as this machine."
        )
    with _turn:
        if (key := repr((models, found))) not in _workers:
            while _workers:
                _workers.popitem()[1].close()
            _workers[key] = Worker(models, host.state.nthreads)
        return _workers[key].process(name, content)
