"""The `kgbuild` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from kgbuild.errors import KgbuildError

from .output import plain

# Each is defined, under its own name, in the module of that name.
COMMANDS = (
    "ingest",
    "status",
    "show",
    "remove",
    "extract",
    "sparql",
    "cypher",
    "find",
    "related",
    "compare",
    "leaderboard",
    "review",
    "export",
    "neo4j",
    "serve",
    "train",
    "predict",
    "evaluate",
)


class _Kgbuild(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f".{cmd_name}", __package__), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as after `| head`.
        except (KgbuildError, OSError) as error:
            lines = str(error).splitlines()
            raise click.ClickException("\n".join(map(plain, lines))) from error


@click.group(cls=_Kgbuild, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kgbuild", prog_name="kgbuild")
def main() -> None:
    """Turn a folder of scientific papers into a knowledge graph."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are UTF-8 whatever the locale, as JSON and Turtle require.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
