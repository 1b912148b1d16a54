"""Opening a port, and serving on it."""

import os
import socket

import uvicorn

from kgbuild.errors import KgbuildError
from kgbuild.graph import Graph
from kgbuild.server.access import is_loopback
from kgbuild.server.app import create_app
from kgbuild.server.settings import Settings

_SECONDS_TO_FINISH = 2


class ListenError(KgbuildError):
    """The service cannot, or may not, listen at an address."""


def listen(host: str, port: int, token: str | None) -> socket.socket:
    if not is_loopback(host) and not token:
        raise ListenError(
            f"Other machines could reach {host!r}, so it needs a token. "
            "Set KGBUILD_TOKEN to a long random text, or leave out --host."
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise ListenError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port."
        ) from error
    # asyncio sets this only on its own sockets. Without it, a small reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def create_server(graph: Graph, settings: Settings) -> uvicorn.Server:
    """Makes the graph if there is none, and brings its catalog up to date."""
    graph.create()
    with graph.catalog():
        pass
    config = uvicorn.Config(
        create_app(graph, settings),
        log_level="warning",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)
