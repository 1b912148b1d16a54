"""`kgbuild predict`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from .evaluate import FOLDER, given_option
from .options import device_option, models_option

if TYPE_CHECKING:
    from kgbuild.neural.encoders import Runtime

Precision = Literal["int8", "fp32"]
OUTPUT_FOLDER = click.Path(file_okay=False, path_type=Path)
_precision_option = click.option(
    "--precision",
    type=click.Choice(["int8", "fp32"]),
    default="int8",
    show_default=True,
    help="fp32 runs in torch, to show what int8 costs.",
)


@click.group()
def predict() -> None:
    """Write a model's findings in a shared task's layout."""


@predict.command()
@click.argument("text_dir", type=FOLDER)
@click.argument("out_dir", type=OUTPUT_FOLDER)
@models_option
@device_option
@_precision_option
def measeval(
    text_dir: Path, out_dir: Path, models: Path | None, device: str, precision: Precision
) -> None:
    """A TSV file for each .txt file."""
    from kgbuild.evaluation.predict_measeval import predict_measeval
    from kgbuild.extractors.folders import model_folder
    from kgbuild.extractors.measeval.model import MeasurementModel

    model = MeasurementModel(model_folder(models, "measeval"), runtime(device, precision))
    predict_measeval(model, text_dir, out_dir)


@predict.command()
@click.argument("data_dir", type=FOLDER)
@click.argument("out_dir", type=OUTPUT_FOLDER)
@given_option
@models_option
@device_option
@_precision_option
def ncg(
    data_dir: Path,
    out_dir: Path,
    given: str | None,
    models: Path | None,
    device: str,
    precision: Precision,
) -> None:
    """Sentences, phrases and triples for each paper's folder."""
    from kgbuild.evaluation.predict_ncg import predict_ncg
    from kgbuild.extractors.folders import model_folder
    from kgbuild.extractors.ncg.model import ContributionModel

    model = ContributionModel(model_folder(models, "ncg"), runtime(device, precision))
    predict_ncg(model, data_dir, out_dir, given)


def runtime(device: str, precision: Precision = "int8") -> "Runtime":
    from kgbuild.neural.encoders import Runtime

    return Runtime(device=device, threads=os.cpu_count() or 1, precision=precision)
