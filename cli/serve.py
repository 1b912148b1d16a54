"""`kgbuild serve`: the web page, the JSON API and the SPARQL endpoint."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import device_option, graph_option, jobs_option, models_option
from .output import warn

if TYPE_CHECKING:
    from kgbuild.graph import Graph


@click.command()
@graph_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--token",
    envvar="KGBUILD_TOKEN",
    show_envvar=True,
    help="The secret that every client must give. Needed on any address but loopback.",
)
@click.option(
    "--query-timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=30,
    show_default=True,
    help="When a query is stopped.",
)
@jobs_option
@models_option
@device_option
def serve(
    graph: "Graph",
    host: str,
    port: int,
    token: str | None,
    query_timeout: float,
    jobs: int | None,
    models: Path | None,
    device: str,
) -> None:
    """Browse, correct and query the graph in a browser, or over HTTP.

    Papers that you upload are ingested with --jobs, --models and --device.
    """
    from kgbuild.pipeline.models import Models
    from kgbuild.server.listening import create_server, listen, url_of
    from kgbuild.server.settings import Limits, Settings

    settings = Settings(
        token=token,
        limits=Limits(query_seconds=query_timeout),
        models=Models.choose(models, device),
        jobs=jobs,
    )
    with listen(host, port, token) as listener, suppress(KeyboardInterrupt):
        server = create_server(graph, settings)
        warn(f"Serving {graph.directory} at {url_of(listener)} (Ctrl-C stops it)")
        server.run([listener])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # For an ingest that is still winding down.
