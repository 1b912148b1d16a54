import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from kgbuild.cli.main import main

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_configure():
    # No test may reach the developer's own graph or server.
    for name in [name for name in os.environ if name.startswith(("KGBUILD_GRAPH", "NEO4J_"))]:
        del os.environ[name]


@pytest.fixture
def kgbuild():
    """Runs a command in this process. A traceback fails the test."""

    def run(*arguments, graph=None):
        environment = {"KGBUILD_GRAPH": str(graph.directory)} if graph else {}
        return CliRunner().invoke(
            main, list(map(str, arguments)), env=environment, catch_exceptions=False
        )

    return run
