"""A real service on a free loopback port, and the small graph that it serves."""

import threading
import time
from contextlib import contextmanager

import httpx

from kgbuild.server.listening import create_server, listen, url_of
from kgbuild.server.settings import Limits, Settings
from tests.builders import RuleModels, make_graph, make_record


def kiln_graph(folder):
    def firing(title, temperature, **metadata):
        return make_record(
            title,
            "We study clay sintering.",
            f"The porcelain reached a temperature of {temperature}.",
            "We load a tunnel kiln with gas burners.",
            problem="clay sintering",
            measurements=[(temperature, "porcelain", "temperature")],
            triples=[
                ("approach", None, "load", "tunnel kiln"),
                ("approach", "tunnel kiln", "with", "gas burners"),
            ],
            **metadata,
        )

    records = {
        "hot.txt": firing("Hot firing", "1200 °C", year=2020),
        "cool.txt": firing("Cool firing", "1000 K", year=2021),
        "glass.txt": make_record("=Blowing glass", "We study annealing.", problem="annealing"),
    }
    return make_graph(folder, records)


@contextmanager
def serving(graph, *, token=None, models=None, **limits):
    """Yields a client of the service."""
    settings = Settings(token=token, limits=Limits(**limits), models=models or RuleModels(), jobs=1)
    server = create_server(graph, settings)
    with listen("127.0.0.1", 0, token) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


def cause(response, status):
    """The message of a refusal with this status."""
    assert response.status_code == status, response.text
    assert "Traceback" not in response.text
    is_json = response.headers["content-type"] == "application/json"
    return response.json()["detail"] if is_json else response.text
