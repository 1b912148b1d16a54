"""Which models a worker runs, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from kgbuild.extractors.folders import model_versions
from kgbuild.paper import Paper
from kgbuild.pipeline import StrPath
from kgbuild.readers import READER_VERSION
from kgbuild.record import Record


@dataclass(frozen=True)
class Models:
    """Small enough to send to a worker, which loads the weights itself."""

    folder: Path | None = None  # None for the shipped models.
    device: str = "cpu"
    # The seconds allowed for reading a file, and for extracting each 50,000 characters.
    patience: float = 120

    @staticmethod
    def choose(models: "StrPath | Models | None", device: str = "cpu") -> "Models":
        if isinstance(models, Models):
            return models
        return Models(None if models is None else Path(models).absolute(), device)

    def versions(self) -> dict[str, str]:
        """What a record must name to be up to date."""
        return {**model_versions(self.folder), "reader": READER_VERSION}

    def load(self, threads: int) -> Callable[[Paper], Record]:
        from kgbuild.extractors.extractor import Extractor

        return Extractor(self.folder, self.device, threads).extract
