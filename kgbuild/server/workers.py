"""Queries run in child processes, because killing one is the only sure way to stop an engine."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from fastapi import HTTPException

from kgbuild.errors import KgbuildError
from kgbuild.graph import Graph
from kgbuild.indexes.sparql_results import Serialized
from kgbuild.pipeline.process import CallError, CrashError, HangError, Process
from kgbuild.server import answering
from kgbuild.server.answering import Language, Question
from kgbuild.server.settings import Limits

T = TypeVar("T")
# Two at least, so that one runaway query holds up no other. A Cypher worker holds a JVM.
_WORKERS = {"sparql": 4, "cypher": 2}


class QueryWorkers:
    """The workers of one language, started as they are needed."""

    def __init__(self, graph: Graph, language: Language, limits: Limits) -> None:
        self._graph = graph
        self._language: Language = language
        self._limits = limits
        self._places = asyncio.Semaphore(_WORKERS[language])
        self._threads = ThreadPoolExecutor(_WORKERS[language])
        self._idle: list[Process] = []
        self._busy: set[Process] = set()

    async def ask(self, question: Question, has_left: Callable[[], Awaitable[bool]]) -> Serialized:
        """The query ends early once `has_left` says that nobody waits for its answer."""
        async with self._worker() as worker:
            try:
                # Off the clock: an update that is killed starts again, and might never end.
                await self._call(worker, answering.open_index, self._graph, self._language)
            except KgbuildError as error:
                raise HTTPException(500, f"The index cannot be opened: {error}") from error
            watcher = asyncio.create_task(_kill_when(has_left, worker))
            try:
                return await self._answer(worker, question)
            finally:
                watcher.cancel()

    def close(self) -> None:
        for worker in self._busy:
            worker.kill()
        self._threads.shutdown()
        for worker in self._idle:
            worker.close()

    async def _answer(self, worker: Process, question: Question) -> Serialized:
        seconds = self._limits.query_seconds
        try:
            answer = await self._call(
                worker, answering.answer, question, self._limits, seconds=seconds
            )
        except HangError:
            raise HTTPException(
                504,
                f"The query was stopped after {seconds:g} s. "
                "Narrow it, or allow more time with `kgbuild serve --query-timeout`.",
            ) from None
        except CrashError as error:
            cause = f"The query may need too much memory or be nested too deeply: {error}."
            raise HTTPException(500, cause) from None
        except CallError as error:
            raise HTTPException(500, f"The query failed: {error}") from None
        assert isinstance(answer, Serialized)
        return answer

    async def _call(
        self,
        worker: Process,
        function: Callable[..., T],
        *arguments: object,
        seconds: float | None = None,
    ) -> T:
        call = partial(worker.call, function, *arguments, seconds=seconds)
        return await asyncio.get_running_loop().run_in_executor(self._threads, call)

    @asynccontextmanager
    async def _worker(self) -> AsyncIterator[Process]:
        try:
            async with asyncio.timeout(self._limits.query_seconds):
                await self._places.acquire()
        except TimeoutError:
            cause = "Every worker is busy with a long query, or with updating the index. Retry."
            raise HTTPException(503, cause, {"Retry-After": "5"}) from None
        try:
            worker = self._idle_worker() or Process()
            self._busy.add(worker)
            try:
                yield worker
            except asyncio.CancelledError:
                worker.kill()  # Or its answer would go to the next question.
                raise
            finally:
                self._busy.remove(worker)
                self._idle.append(worker)
        finally:
            self._places.release()

    def _idle_worker(self) -> Process | None:
        while self._idle:
            if (worker := self._idle.pop()).is_alive:
                return worker
            worker.close()
        return None


async def _kill_when(has_left: Callable[[], Awaitable[bool]], worker: Process) -> None:
    while True:
        await asyncio.sleep(1)
        if await has_left():
            worker.kill()
            return
