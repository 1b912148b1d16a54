"""`kgbuild train`."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from .evaluate import FOLDER, print_scores
from .options import Command, device_option
from .predict import OUTPUT_FOLDER, runtime

_SOURCE = click.Path(exists=True, path_type=Path)


def _training_options(command: Command) -> Command:
    options = (
        click.option(
            "--train",
            "sources",
            type=_SOURCE,
            multiple=True,
            required=True,
            help="Labelled data; more may follow.",
        ),
        # click's options take a fixed number of values, so the rest arrive as arguments.
        click.argument("more_sources", nargs=-1, type=_SOURCE, metavar=""),
        click.option("--dev", type=FOLDER, required=True, help="Labelled data to score on."),
        click.option(
            "-o",
            "--output",
            type=OUTPUT_FOLDER,
            required=True,
            help="The folder for `ingest --models`. A stopped run goes on from there.",
        ),
        click.option(
            "--settings",
            "settings_file",
            type=_SOURCE,
            help="A JSON file of the settings that differ from the shipped model's.",
        ),
        device_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.group()
def train() -> None:
    """Train an extractor on public data or your own."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("kgbuild.training").setLevel(logging.INFO)


@train.command()
@_training_options
def measeval(
    sources: tuple[Path, ...],
    more_sources: tuple[Path, ...],
    dev: Path,
    output: Path,
    settings_file: Path | None,
    device: str,
) -> None:
    """The measurement model, from folders in MeasEval's layout."""
    from kgbuild.evaluation.measeval import evaluate_measeval
    from kgbuild.evaluation.predict_measeval import predict_measeval
    from kgbuild.extractors.measeval.model import MeasurementModel
    from kgbuild.extractors.measeval.settings import MeasEvalSettings
    from kgbuild.training.measeval_data import read_passages

    settings = MeasEvalSettings.load(settings_file) if settings_file else MeasEvalSettings()
    passages = [each for source in sources + more_sources for each in read_passages(source)]
    read_passages(dev)  # A fault in it should show now, and not after the training.
    from kgbuild.training.measeval import train_measeval

    train_measeval(passages, output / "measeval", settings, device)
    with TemporaryDirectory() as predicted:
        predict_measeval(
            MeasurementModel(output / "measeval", runtime(device)), dev, Path(predicted)
        )
        print_scores(evaluate_measeval(dev, Path(predicted)))


@train.command()
@_training_options
def ncg(
    sources: tuple[Path, ...],
    more_sources: tuple[Path, ...],
    dev: Path,
    output: Path,
    settings_file: Path | None,
    device: str,
) -> None:
    """The contribution models, from folders in NLPContributionGraph's layout."""
    from kgbuild.evaluation.ncg import evaluate_ncg
    from kgbuild.evaluation.predict_ncg import predict_ncg
    from kgbuild.extractors.ncg.model import ContributionModel
    from kgbuild.extractors.ncg.settings import NcgSettings
    from kgbuild.training.ncg_data import read_labelled_papers

    settings = NcgSettings.load(settings_file) if settings_file else NcgSettings()
    papers = [each for source in sources + more_sources for each in read_labelled_papers(source)]
    read_labelled_papers(dev)  # A fault in it should show now, and not after the training.
    from kgbuild.training.ncg import train_ncg

    train_ncg(papers, output / "ncg", settings, device)
    with TemporaryDirectory() as predicted:
        predict_ncg(ContributionModel(output / "ncg", runtime(device)), dev, Path(predicted), None)
        print_scores(evaluate_ncg(dev, Path(predicted)))
