"""Results, ranked within their data set, split and metric."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kgbuild.analysis.naming import nearest, similar_entities
from kgbuild.analysis.scales import on_one_scale
from kgbuild.linked import Review
from kgbuild.linking import entity_key, name_words
from kgbuild.record import EntityKind
from kgbuild.results import is_lower_better, usual_name
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import ResultRow

COLUMNS = (
    "file",
    "title",
    "dataset",
    "split",
    "metric",
    "rank",
    "score",
    "printed",
    "model",
    "is_own",
    "confidence",
    "page",
    "evidence",
    "context",
    "id",
)
_Scored = tuple[ResultRow, float | None]


def leaderboard(
    catalog: Catalog,
    *,
    dataset: str = "",
    metric: str = "",
    baselines: bool = False,
    accepted_only: bool = False,
) -> list[dict[str, object]]:
    """Rows of `COLUMNS`, best first. `dataset` and `metric` are IDs, or whole words of a name."""
    # A metric goes by its usual name, since a paper may key "EM" by its own long form.
    contests: defaultdict[tuple[str, str, str], list[ResultRow]] = defaultdict(list)
    for row in catalog.results(_dataset_ids(catalog, dataset) if dataset.strip() else None):
        contests[row.dataset.casefold(), row.result.dataset, usual_name(row.metric)].append(row)
    wanted = usual_name(entity.label if (entity := catalog.entity(metric)) else metric)
    boards: defaultdict[tuple[str, ...], list[_Scored]] = defaultdict(list)
    for (*place, name), rows in contests.items():
        if metric.strip() and not _is_in(wanted, name):
            continue
        # Rows that are not shown still tell the scale.
        for row, score in zip(rows, on_one_scale(name, rows), strict=True):
            is_reviewed = row.result.review is not Review.UNREVIEWED
            if (baselines or row.result.is_own) and (is_reviewed or not accepted_only):
                boards[*place, (row.result.split or "").casefold(), name].append((row, score))
    return [row for key in sorted(boards) for row in _ranked(key[-1], boards[key])]


def suggestion(catalog: Catalog, dataset: str) -> str:
    """A sentence with the nearest data sets that have results, if `dataset` has none."""
    if not dataset.strip() or catalog.results(_dataset_ids(catalog, dataset)):
        return ""
    similar = similar_entities(catalog, dataset, EntityKind.DATASET)
    scored = {row.result.dataset for row in catalog.results([entity.id for entity in similar])}
    return nearest(dataset, [entity for entity in similar if entity.id in scored])


def _dataset_ids(catalog: Catalog, name: str) -> set[str]:
    holding = catalog.entities(" ".join(name_words(name)), EntityKind.DATASET)
    exact = catalog.entity(name), catalog.entity_with_key(entity_key(EntityKind.DATASET, name))
    return {entity.id for entity in holding if _is_in(name, entity.label)} | {
        entity.id for entity in exact if entity
    }


def _is_in(wanted: str, label: str) -> bool:
    """By whole words: "SQuAD" is in "SQuAD 2.0", but "CIFAR-10" is not in "CIFAR-100"."""
    words = name_words(wanted)
    return bool(words) and set(words) <= set(name_words(label))


def _ranked(metric: str, board: Sequence[_Scored]) -> Iterator[dict[str, object]]:
    """Equal scores share a rank. One of unknown scale has none, and comes last."""
    sign = 1 if is_lower_better(metric) else -1
    scaled = [(sign * score, row) for row, score in board if score is not None]
    scaled.sort(key=lambda entry: entry[0])
    order = [key for key, _ in scaled]
    for key, row in scaled:
        yield _row(row, metric, sign * key, bisect_left(order, key) + 1)
    yield from (_row(row, metric, row.result.score, None) for row, score in board if score is None)


def _row(row: ResultRow, metric: str, score: float, rank: int | None) -> dict[str, object]:
    result, evidence = row.result, row.result.evidence
    return {
        "file": row.paper.file,
        "title": row.paper.title,
        "dataset": row.dataset,
        "split": result.split,
        "metric": metric,
        "rank": rank,
        "score": score,
        "printed": result.score,
        "model": row.model,
        "is_own": result.is_own,
        "confidence": result.confidence,
        "page": evidence.page if evidence else None,
        "evidence": evidence.text if evidence else None,
        "context": (evidence.context or None) if evidence else None,
        "id": result.id,
    }
