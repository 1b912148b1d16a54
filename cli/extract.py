"""`kgbuild extract`"""

import json
import sys
from pathlib import Path

import click

from .options import device_option, jobs_option, models_option, paths_argument
from .output import warn


@click.command()
@paths_argument
@jobs_option
@models_option
@device_option
def extract(paths: tuple[Path, ...], jobs: int | None, models: Path | None, device: str) -> None:
    """Print each paper's facts as a line of JSON, without a graph."""
    import kgbuild

    has_failed = False
    for outcome in kgbuild.extract(*paths, models=models, device=device, jobs=jobs):
        if isinstance(outcome, kgbuild.Problem):
            warn(outcome.message)
            has_failed = True
        else:
            # Escaped to ASCII, so that no character of the paper can pass for a line end.
            click.echo(json.dumps(outcome.to_dict()))
    if has_failed:
        sys.exit(1)
