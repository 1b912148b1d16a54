"""`kgbuild ingest`"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import device_option, graph_option, jobs_option, models_option, paths_argument
from .output import counted, plain, warn

if TYPE_CHECKING:
    from kgbuild import Graph, IngestReport

_SECONDS_BETWEEN_LINES = 30


@click.command()
@paths_argument
@graph_option
@jobs_option
@models_option
@device_option
@click.option("--scheduler", metavar="ADDRESS", help="Extract on this Dask cluster.")
@click.option("--base-iri", metavar="IRI", help="Where the graph's own IRIs live from now on.")
def ingest(
    paths: tuple[Path, ...],
    graph: "Graph",
    jobs: int | None,
    models: Path | None,
    device: str,
    scheduler: str | None,
    base_iri: str | None,
) -> None:
    """Add papers, or folders of them, to the graph.

    Unchanged files are not extracted again, so a run that was cut off goes on where it stopped.
    """
    if scheduler and jobs:
        raise click.UsageError(
            "--jobs counts local workers; with --scheduler, the cluster decides."
        )
    started = time.monotonic()
    try:
        with _progress() as progress:
            report = graph.ingest(
                *paths,
                models=models,
                device=device,
                jobs=jobs,
                scheduler=scheduler,
                base_iri=base_iri,
                progress=progress,
            )
    except KeyboardInterrupt:
        warn("Stopped. Finished papers are kept; the same command goes on from there.")
        sys.exit(1)
    click.echo(_summary(report, time.monotonic() - started))
    with graph.catalog() as catalog:
        counts = catalog.counts()
    held = (
        counted(counts[f"{noun}s"], noun)
        for noun in ("paper", "statement", "measurement", "result")
    )
    click.echo("The graph holds {}, {}, {} and {}.".format(*held))
    if report.skipped:
        sys.exit(1)


def _summary(report: "IngestReport", seconds: float) -> str:
    parts = [f"{report.extracted:,} extracted", f"{report.unchanged:,} unchanged"]
    if report.skipped:
        parts.append(f"{report.skipped:,} skipped (see `kgbuild status --problems`)")
    if report.ignored:
        parts.append(f"{report.ignored:,} of other types")
    files = counted(report.total + report.ignored, "file")
    return f"{files} in {seconds:.1f} s: {', '.join(parts)}."


@contextmanager
def _progress() -> Iterator[Callable[["IngestReport"], None]]:
    """A bar on a terminal, and a line now and then in a log. Problems are told as they occur."""
    told = 0
    with (_bar if sys.stderr.isatty() else _log)() as (tell, advance):

        def progress(report: "IngestReport") -> None:
            nonlocal told
            for problem in report.problems[told:]:
                tell(problem.message)
            told = len(report.problems)
            advance(report.done, report.total)

        yield progress


_Display = tuple[Callable[[str], None], Callable[[int, int], None]]


@contextmanager
def _bar() -> Iterator[_Display]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Ingesting", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield (
            lambda message: bar.console.out(plain(message), highlight=False),
            lambda done, total: bar.update(task, completed=done, total=total),
        )


@contextmanager
def _log() -> Iterator[_Display]:
    last = time.monotonic()

    def advance(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            warn(f"Ingesting: {done:,} of {total:,} files")

    yield warn, advance
