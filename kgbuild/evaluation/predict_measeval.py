"""The measurement model's findings as the task's TSV files."""

from collections.abc import Iterator
from pathlib import Path

from kgbuild.corpora.files import CorpusError, read_text
from kgbuild.corpora.measeval import (
    ENTITY,
    KINDS,
    PROPERTY,
    QUALIFIER,
    QUANTITY,
    Annotation,
    sentences_of,
    write_annotations,
)
from kgbuild.extractors.measeval.decoding import safest_role
from kgbuild.extractors.measeval.model import Finding, MeasurementModel
from kgbuild.extractors.measeval.settings import MeasEvalSettings
from kgbuild.quantities import written_unit


def text_files(folder: Path) -> list[Path]:
    """The paragraphs of a folder, or of the text folder in it."""
    files = sorted(file for name in (".", "text", "txt") for file in (folder / name).glob("*.txt"))
    if not files:
        raise CorpusError(folder, "no .txt files")
    return files


def predict_measeval(model: MeasurementModel, texts: Path, output: Path) -> None:
    files = text_files(texts)
    output.mkdir(parents=True, exist_ok=True)
    for file in files:
        write_annotations(output / f"{file.stem}.tsv", annotate(model, read_text(file)))


def annotate(model: MeasurementModel, text: str) -> Iterator[Annotation]:
    found = model.quantities(text, sentences_of(text), model.settings.task_cuts[QUANTITY])
    for number, finding in enumerate(model.described(found, safest_role), 1):
        yield from _annotation_set(model, text, finding, str(number))


def _annotation_set(
    model: MeasurementModel, text: str, finding: Finding, group: str
) -> Iterator[Annotation]:
    ids = {kind: f"T{index}-{group}" for index, kind in enumerate(KINDS, 1)}
    span = finding.window.span(finding.quantity)
    yield Annotation(
        id=ids[QUANTITY],
        group=group,
        kind=QUANTITY,
        span=span,
        text=span.of(text),
        unit=_unit(span.of(text), model.settings),
        modifiers=model.modifiers(text, finding),
    )
    roles = finding.likely_roles(model.settings.task_cuts)
    has_quantity = ("HasQuantity", ids[QUANTITY])
    relations = {
        ENTITY: ("HasProperty", ids[PROPERTY]) if PROPERTY in roles else has_quantity,
        PROPERTY: has_quantity,
        QUALIFIER: (
            "Qualifies",
            ids[finding.qualified if finding.qualified in roles else QUANTITY],
        ),
    }
    for role, span in roles.items():
        yield Annotation(
            id=ids[role],
            group=group,
            kind=role,
            span=span,
            text=span.of(text),
            relation=relations[role],
        )


def _unit(quantity: str, settings: MeasEvalSettings) -> str | None:
    """Without the grammar, CONNER's rule: the longest known suffix, else the last word."""
    if settings.grammar:
        return written_unit(quantity)
    _, *rest = quantity.split()
    last_word = rest[-1] if rest and rest[-1].isalpha() else None
    return max(filter(quantity.endswith, settings.known_units), key=len, default=last_word)
