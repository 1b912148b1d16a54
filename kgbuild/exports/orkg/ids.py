"""The user's table of the things and predicates that ORKG already has."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from kgbuild.exports.errors import ExportError
from kgbuild.exports.orkg.rules import is_orkg_id
from kgbuild.linking import name_key
from kgbuild.mapping.names import predicate_words
from kgbuild.record import EntityKind
from kgbuild.tabular import csv_cell, to_csv

PREDICATE, PROPERTY, UNIT = "predicate", "property", "unit"
_KINDS = (*EntityKind, PREDICATE, PROPERTY, UNIT)
_COLUMNS = ("kind", "label", "orkg_id")


@dataclass(frozen=True, slots=True)
class Unmapped:
    """Something that several papers share, and that an upload would create anew."""

    kind: str
    label: str
    papers: int


def unmapped_csv(unmapped: Iterable[Unmapped]) -> str:
    """A table for the user to fill in, which `OrkgIds.read` takes."""
    return to_csv((*_COLUMNS, "papers"), ((u.kind, u.label, "", u.papers) for u in unmapped))


class OrkgIds:
    def __init__(self, ids: dict[tuple[str, str], str]) -> None:
        self._ids = ids

    @classmethod
    def read(cls, path: Path) -> "OrkgIds":
        ids: dict[tuple[str, str], str] = {}
        for place, kind, label, orkg_id in _rows(path):
            if kind not in _KINDS:
                raise ExportError(f"{place}: the kind {kind!r} is none of {', '.join(_KINDS)}.")
            if not is_orkg_id(orkg_id) or not label:
                raise ExportError(f"{place}: need a label, and a bare ORKG ID such as R123.")
            if (other := ids.setdefault(_key(kind, label), orkg_id)) != orkg_id:
                raise ExportError(f"{place}: the {kind} {label!r} is already mapped to {other}.")
        return cls(ids)

    def get(self, kind: str, label: str) -> str | None:
        return self._ids.get(_key(kind, label))


def _key(kind: str, label: str) -> tuple[str, str]:
    """Spellings that the graph joins are joined here. A unit's case is its meaning."""
    if kind == UNIT:
        return kind, label
    return kind, predicate_words(label) if kind in (PREDICATE, PROPERTY) else name_key(label)


def _rows(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """The place, kind, label and ID of each row that has an ID."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ExportError(f"Cannot read {path}: {error.strerror}.") from error
    text = str(from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
    # Spreadsheets write semicolons where the comma is the decimal sign.
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        header = [name.strip().lower() for name in next(reader, [])]
        if not set(_COLUMNS) <= set(header):
            raise ExportError(f"{path}: need CSV whose first line names {','.join(_COLUMNS)}.")
        for cells in reader:
            row = dict(zip(header, cells, strict=False))
            kind, label, orkg_id = (row.get(name, "").strip() for name in _COLUMNS)
            if orkg_id:
                label = label[1:] if csv_cell(label[1:]) == label else label
                yield f"{path}, line {reader.line_num}", kind.lower(), label, orkg_id
    except csv.Error as error:
        raise ExportError(f"{path}, line {reader.line_num}: {error}.") from error
