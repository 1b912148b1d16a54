"""`kgbuild evaluate`."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .options import format_option
from .output import print_rows

if TYPE_CHECKING:
    from kgbuild.evaluation.scores import Score

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
given_option = click.option(
    "--given",
    type=click.Choice(["sentences", "phrases"]),
    help="The labels that the model is given; phrases include sentences.",
)


@click.group()
def evaluate() -> None:
    """Score predictions by a shared task's official metric."""


@evaluate.command()
@click.argument("gold_dir", type=FOLDER)
@click.argument("predicted_dir", type=FOLDER)
@format_option()
def measeval(gold_dir: Path, predicted_dir: Path, output_format: str) -> None:
    """Overlap F1 (`score`), with the precision, recall and F1 of matches."""
    from kgbuild.evaluation.measeval import evaluate_measeval

    print_scores(evaluate_measeval(gold_dir, predicted_dir), output_format)


@evaluate.command()
@click.argument("gold_dir", type=FOLDER)
@click.argument("predicted_dir", type=FOLDER)
@given_option
@format_option()
def ncg(gold_dir: Path, predicted_dir: Path, given: str | None, output_format: str) -> None:
    """The F1 of sentences, phrases, units and triples, and their average."""
    from kgbuild.evaluation.ncg import evaluate_ncg

    print_scores(evaluate_ncg(gold_dir, predicted_dir, given), output_format)


def print_scores(scores: Iterable["Score"], output_format: str = "table") -> None:
    rows = [
        {key: value if key == "name" else round(value, 4) for key, value in asdict(score).items()}
        for score in scores
    ]
    print_rows(rows, list(rows[0]), output_format)
