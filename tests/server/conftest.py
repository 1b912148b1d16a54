import socket

import pytest

from tests.server.serving import kiln_graph, serving


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """A client of a service whose graph no test changes."""
    with serving(kiln_graph(tmp_path_factory.mktemp("graph"))) as client:
        yield client


@pytest.fixture
def graph(tmp_path):
    return kiln_graph(tmp_path / "graph")


@pytest.fixture
def trap():
    """The URL of a listener of the test's own, to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/data"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
