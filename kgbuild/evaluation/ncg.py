"""NLPContributionGraph's metric: the mean of four micro F1s over whole lines."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from kgbuild.corpora.files import CorpusError, numbered_lines
from kgbuild.corpora.ncg import PHRASES_FILE, SENTENCES_FILE, TRIPLES_FOLDER
from kgbuild.evaluation.scores import Counts, Score

_PARTS = ("Sentences", "Phrases", "Units", "Triples")


def evaluate_ncg(gold: Path, predicted: Path, given: str | None = None) -> list[Score]:
    """The average, the four parts, and the triples of each unit. A given part scores 1."""
    papers = sorted(file.parent.relative_to(gold) for file in gold.rglob(SENTENCES_FILE))
    if not papers:
        raise CorpusError(gold, f"no labels; expected TASK/NUMBER/{SENTENCES_FILE}")
    if not any((predicted / paper).is_dir() for paper in papers):
        raise CorpusError(predicted, f"holds none of the papers, such as {papers[0]}")
    counts: dict[str, Counts] = defaultdict(Counts)
    for paper in papers:
        for name, wanted, found in _line_lists(gold / paper, predicted / paper):
            counts[name].right += len(set(found) & set(wanted))
            counts[name].predicted += len(set(found))
            counts[name].gold += len(wanted)
    for name in _PARTS[: (None, "sentences", "phrases").index(given)]:
        counts[name] = Counts(1, 1, 1)
    parts = [counts.pop(name, Counts()).as_score(name) for name in _PARTS]
    f1 = fmean(part.f1 for part in parts)
    average = Score(
        name="Average",
        score=f1,
        precision=fmean(part.precision for part in parts),
        recall=fmean(part.recall for part in parts),
        f1=f1,
    )
    return [average, *parts, *(counts[name].as_score(name) for name in sorted(counts))]


def _line_lists(gold: Path, predicted: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    yield "Sentences", _lines(gold / SENTENCES_FILE), _lines(predicted / SENTENCES_FILE)
    yield "Phrases", _lines(gold / PHRASES_FILE), _lines(predicted / PHRASES_FILE)
    wanted, found = (
        {file.stem: _lines(file) for file in (folder / TRIPLES_FOLDER).glob("*.txt")}
        for folder in (gold, predicted)
    )
    yield "Units", list(wanted), list(found)
    for unit in {*wanted, *found}:
        for name in ("Triples", f"Triples: {unit}"):
            yield name, wanted.get(unit, []), found.get(unit, [])


def _lines(path: Path) -> list[str]:
    return [line for _, line in numbered_lines(path)] if path.exists() else []
