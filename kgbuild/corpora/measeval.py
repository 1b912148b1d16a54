"""MeasEval's TSV files (Harper et al., 2021): a row for each annotated span."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kgbuild.corpora.files import CorpusError, read_text
from kgbuild.paper import Span
from kgbuild.readers.sentences import split_sentences

QUANTITY, ENTITY, PROPERTY, QUALIFIER = KINDS = (
    "Quantity",
    "MeasuredEntity",
    "MeasuredProperty",
    "Qualifier",
)
RELATIONS = ("HasQuantity", "HasProperty", "Qualifies")
_COLUMNS = (
    "docId",
    "annotSet",
    "annotType",
    "startOffset",
    "endOffset",
    "annotId",
    "text",
    "other",
)
# The multi-domain corpus of Li et al. (2023) holds the same under other names.
_SYNONYMS = {
    "entLabel": "annotType",
    "docStartOffset": "startOffset",
    "docEndOffset": "endOffset",
    "entKey": "annotId",
    "children": "other",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Annotation:
    id: str
    group: str  # The annotation set: a quantity with all that belongs to it.
    kind: str
    span: Span
    text: str
    unit: str | None = None
    modifiers: tuple[str, ...] = ()
    relation: tuple[str, str] | None = None  # Its name, and the ID of its target.


def sentences_of(paragraph: str) -> list[Span]:
    return list(split_sentences(re.sub(r"\s", " ", paragraph)))


def read_annotations(path: Path) -> list[Annotation]:
    return [annotation for _, annotation in numbered_annotations(path)]


def numbered_annotations(path: Path) -> Iterator[tuple[int, Annotation]]:
    rows = csv.DictReader(io.StringIO(read_text(path)), delimiter="\t", restval="")
    rows.fieldnames = [_SYNONYMS.get(name, name) for name in rows.fieldnames or _COLUMNS]
    if missing := [name for name in _COLUMNS if name not in rows.fieldnames]:
        raise CorpusError(path, f"the header lacks {', '.join(missing)}", 1)
    try:
        for row in rows:
            yield rows.line_num, _annotation(row)
    except (ValueError, csv.Error) as error:
        raise CorpusError(path, f"not an annotation ({error})", rows.line_num) from error


def _annotation(row: dict[str, str]) -> Annotation:
    other = json.loads(row["other"] or "{}")
    if row["annotType"] not in KINDS:
        raise ValueError(f"unknown type {row['annotType']!r}")
    if not isinstance(other, dict) or not isinstance(other.get("mods", []), list):
        raise ValueError("the last column is no JSON object with a list of mods")
    return Annotation(
        id=row["annotId"],
        group=row["annotSet"],
        kind=row["annotType"],
        span=Span(int(row["startOffset"]), int(row["endOffset"])),
        text=row["text"],
        unit=other.get("unit"),
        modifiers=tuple(other.get("mods", ())),
        relation=next(((name, other[name]) for name in RELATIONS if name in other), None),
    )


def write_annotations(path: Path, annotations: Iterable[Annotation]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, delimiter="\t", lineterminator="\n")
        rows.writerow(_COLUMNS)
        for each in annotations:
            other: dict[str, Any] = {"unit": each.unit, "mods": each.modifiers}
            other |= [each.relation] if each.relation else []
            given = {key: value for key, value in other.items() if value}
            place = (path.stem, each.group, each.kind, each.span.start, each.span.end, each.id)
            rows.writerow(
                (*place, each.text, json.dumps(given, ensure_ascii=False) if given else "")
            )
