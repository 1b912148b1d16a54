"""Extraction without a graph."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from typing import Any

from kgbuild.paper import Span
from kgbuild.pipeline import StrPath
from kgbuild.pipeline.files import find_files, read_content, skipped
from kgbuild.pipeline.models import Models
from kgbuild.pipeline.pool import LocalPool, Outcome, process_files
from kgbuild.quantities import parse_quantity
from kgbuild.readers import UnreadableError
from kgbuild.record import Measurement, Record, Triple
from kgbuild.stores.records import file_name
from kgbuild.stores.rows import Problem


@dataclass(frozen=True, slots=True)
class Extracted:
    """What the models found in one file."""

    file: str
    record: Record

    def to_dict(self) -> dict[str, Any]:
        """The paper and its facts as JSON values, with quantities parsed and converted to SI."""
        record, metadata = self.record, self.record.paper.metadata
        return {
            "file": self.file,
            **asdict(metadata),
            "authors": list(metadata.authors),
            "text": record.paper.text,
            "measurements": [item for found in record.measurements for item in self._items(found)],
            "triples": [self._triple(triple) for triple in record.triples],
            "versions": record.versions,
        }

    def _items(self, measurement: Measurement) -> Iterator[dict[str, Any]]:
        sentence, paper = measurement.sentence, self.record.paper
        within_sentence = measurement.quantity.shifted(-sentence.start)
        for quantity in parse_quantity(sentence.of(paper.text), within_sentence):
            yield {
                "quantity": self._span(measurement.quantity),
                **asdict(quantity),
                "modifiers": list(measurement.modifiers),
                "entity": self._span(measurement.entity),
                "property": self._span(measurement.property),
                "qualifiers": [self._span(qualifier) for qualifier in measurement.qualifiers],
                "sentence": self._span(sentence),
                "page": paper.page_of(measurement.quantity),
                "confidence": measurement.confidence,
            }

    def _triple(self, triple: Triple) -> dict[str, Any]:
        return {
            "unit": triple.unit.value,
            "subject": triple.subject.label,
            "predicate": triple.predicate.label,
            "object": triple.object.label,
            "sentence": self._span(triple.sentence),
            "page": self.record.paper.page_of(triple.sentence),
            "confidence": triple.confidence,
        }

    def _span(self, span: Span | None) -> dict[str, Any] | None:
        return {"text": span.of(self.record.paper.text), **asdict(span)} if span else None


def extract(
    *paths: StrPath,
    models: StrPath | Models | None = None,
    device: str = "cpu",
    jobs: int | None = None,
) -> Iterator[Extracted | Problem]:
    """The facts of each file, or why it was skipped, in the order given. Folders are walked."""
    files, _ = find_files(paths, keep_named=True)
    ready: dict[int, Outcome] = {}
    places, turn = {path: place for place, path in enumerate(files)}, 0
    with closing(LocalPool(Models.choose(models, device), jobs, len(files))) as pool:
        for path, outcome in process_files(pool, files, read_content):
            ready[places[path]] = outcome
            while turn in ready:
                path, outcome = files[turn], ready.pop(turn)
                turn += 1
                if isinstance(outcome, UnreadableError):
                    yield skipped(path, outcome)
                else:
                    yield Extracted(file_name(path), outcome.record)
