"""MeasEval's metric, overlap F1: the mean of one row for each match and each miss."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from kgbuild.corpora.files import CorpusError
from kgbuild.corpora.measeval import KINDS, QUANTITY, RELATIONS, Annotation, read_annotations
from kgbuild.evaluation.scores import Counts, Score

_Item = TypeVar("_Item")
_CLASSES = (*KINDS, "Unit", "Modifier", *RELATIONS)


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    worth: float = 0.0
    is_gold: bool = True
    is_predicted: bool = True


def evaluate_measeval(gold: Path, predicted: Path) -> list[Score]:
    """The overall score and each class's. `gold` is a folder of TSV files, or its parent."""
    gold = gold / "tsv" if (gold / "tsv").is_dir() else gold
    for folder in (gold, predicted):
        if not any(folder.glob("*.tsv")):
            raise CorpusError(folder, "no .tsv files")
    rows: list[Row] = []
    for name in sorted(
        {file.name for folder in (gold, predicted) for file in folder.glob("*.tsv")}
    ):
        wanted, found = (
            read_annotations(folder / name) if (folder / name).exists() else []
            for folder in (gold, predicted)
        )
        rows += paragraph_rows(wanted, found)
    classes = (_score(name, [row for row in rows if row.name == name]) for name in _CLASSES)
    return [_score("Overall", rows), *classes]


def _score(name: str, rows: list[Row]) -> Score:
    counts = Counts(
        right=sum(row.is_gold and row.is_predicted for row in rows),
        predicted=sum(row.is_predicted for row in rows),
        gold=sum(row.is_gold for row in rows),
    )
    return counts.as_score(name, sum(row.worth for row in rows) / (len(rows) or 1))


def paragraph_rows(gold: list[Annotation], predicted: list[Annotation]) -> Iterator[Row]:
    wanted, found = (_of_kind(side, QUANTITY) for side in (gold, predicted))
    yield from _compare(QUANTITY, wanted, found, _touch, _token_f1)
    alignment = {p.group: g.group for g in wanted for p in found if _touch(g, p)}
    predicted = [replace(each, group=alignment.get(each.group, "")) for each in predicted]
    for kind in KINDS[1:]:
        yield from _compare(
            kind, _of_kind(gold, kind), _of_kind(predicted, kind), _match, _token_f1
        )
    gold_units, units = ([(a.group, a.unit) for a in side if a.unit] for side in (gold, predicted))
    settled = {group for group, _ in set(gold_units) & set(units)}
    units = [unit for unit in units if unit in gold_units or unit[0] not in settled]
    yield from _compare("Unit", gold_units, units, tuple.__eq__)
    gold_modifiers, modifiers = (
        [(each.group, modifier) for each in side for modifier in each.modifiers]
        for side in (gold, predicted)
    )
    yield from _compare("Modifier", gold_modifiers, modifiers, tuple.__eq__)
    for name in RELATIONS:
        yield from _compare(
            name,
            *(_relations(gold, name), _relations(predicted, name)),
            lambda one, other: all(map(_match, one, other)),
        )


def _compare(
    name: str,
    gold: Sequence[_Item],
    predicted: Sequence[_Item],
    matches: Callable[[_Item, _Item], bool],
    worth: Callable[[_Item, _Item], float] = lambda _gold, _predicted: 1.0,
) -> Iterator[Row]:
    for found in predicted:
        if worths := [worth(wanted, found) for wanted in gold if matches(wanted, found)]:
            yield from [Row(name, max(worths))] * len(worths)
        else:
            yield Row(name, is_gold=False)
    for wanted in gold:
        if not any(matches(wanted, found) for found in predicted):
            yield Row(name, is_predicted=False)


def _of_kind(annotations: list[Annotation], kind: str) -> list[Annotation]:
    return [each for each in annotations if each.kind == kind]


def _relations(annotations: list[Annotation], name: str) -> list[tuple[Annotation, Annotation]]:
    return [(s, t) for s in annotations for t in annotations if s.relation == (name, t.id)]


def _touch(gold: Annotation, predicted: Annotation) -> bool:
    return gold.span.start <= predicted.span.end and predicted.span.start <= gold.span.end


def _match(gold: Annotation, predicted: Annotation) -> bool:
    return (gold.group, gold.kind) == (predicted.group, predicted.kind) and _touch(gold, predicted)


def _token_f1(gold: Annotation, predicted: Annotation) -> float:
    """As in the official scorer, part of a token, or even a touch, counts as one token."""
    start, end = max(gold.span.start, predicted.span.start), min(gold.span.end, predicted.span.end)
    shared = predicted.text[start - predicted.span.start : end - predicted.span.start]
    common, wanted, found = (len(text.split(" ")) for text in (shared, gold.text, predicted.text))
    return 2 * common / (wanted + found)
