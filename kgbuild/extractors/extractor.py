"""All the models, loaded once and run on one paper after another."""

from pathlib import Path

from kgbuild.extractors.folders import model_folder, model_versions
from kgbuild.extractors.measeval.model import MeasurementModel
from kgbuild.extractors.mentions import MentionTagger
from kgbuild.extractors.ncg.model import ContributionModel
from kgbuild.neural.encoders import Runtime
from kgbuild.paper import Paper
from kgbuild.record import Record


class Extractor:
    """The first one on a machine downloads the base encoder and compiles the models."""

    def __init__(self, models: Path | None = None, device: str = "cpu", threads: int = 1) -> None:
        runtime = Runtime(device=device, threads=threads)
        self._versions = model_versions(models)
        self._measeval = MeasurementModel(model_folder(models, "measeval"), runtime)
        self._ncg = ContributionModel(model_folder(models, "ncg"), runtime)
        self._mentions = MentionTagger(model_folder(models, "mentions"))

    def extract(self, paper: Paper) -> Record:
        return Record(
            paper=paper,
            measurements=self._measeval.measurements(paper),
            triples=self._ncg.triples(paper),
            mentions=self._mentions.find(paper),
            versions=self._versions,
        )
