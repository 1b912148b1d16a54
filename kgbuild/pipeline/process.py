"""A child process that runs functions, and that may crash or hang without harm to its parent.

It is not started with multiprocessing, which would import the user's script a second time.
"""

import faulthandler
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from kgbuild.errors import KgbuildError
from kgbuild.readers import UnreadableError

T = TypeVar("T")


class CallError(KgbuildError):
    """A call failed in a way that its function did not foresee."""


class HangError(CallError):
    """A call ran out of time, and its process was ended."""


class CrashError(CallError):
    """The process ended during a call."""


class Process:
    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as module; module.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which then ends its children.
        )

    def call(self, function: Callable[..., T], *arguments: object, seconds: float | None) -> T:
        """A KgbuildError that `function` raises is raised here; any other, as a CallError."""
        assert self._child.stdin and self._child.stdout
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()

        timer = threading.Timer(seconds or threading.TIMEOUT_MAX, expire)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump((pickle.dumps((function, arguments)), seconds), self._child.stdin)
            self._child.stdin.flush()
            result: T | KgbuildError = pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            if expired.is_set():
                raise HangError(f"it took more than {seconds:.0f} seconds") from None
            raise CrashError(f"its worker crashed with status {self._child.wait()}") from None
        finally:
            timer.cancel()
        if isinstance(result, KgbuildError):
            raise result
        return result

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        """Safe from any thread."""
        self._child.kill()
        self._child.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(BrokenPipeError):
                pipe.close()


def serve() -> None:
    """The child's side."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # So that a stray print corrupts no reply.
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        call, seconds = requests.get()
        if seconds:
            # Ends an orphan that hangs in native code, where `_listen` gets no turn.
            faulthandler.dump_traceback_later(2 * seconds, exit=True)
        result = _outcome(call)
        faulthandler.cancel_dump_traceback_later()
        try:
            pickle.dump(result, replies)
            replies.flush()
        except BrokenPipeError:
            os._exit(0)


def _listen(requests: "queue.SimpleQueue[Any]") -> None:
    # However the parent ends, its end of the pipe closes, and this process follows at once.
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _outcome(call: bytes) -> object:
    try:
        function, arguments = pickle.loads(call)
        return function(*arguments)
    except UnreadableError as error:
        return error
    except KgbuildError as error:
        return KgbuildError(str(error))  # Not every subclass survives pickling.
    except Exception as error:
        return CallError(" ".join(f"{type(error).__name__}: {error}".split()))
