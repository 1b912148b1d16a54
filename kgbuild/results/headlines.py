"""Of all that a paper prints, the scores that belong on a leaderboard."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kgbuild.results.metrics import is_lower_better
from kgbuild.results.score import Score
from kgbuild.results.wording import ENSEMBLE, key_of

# A score much less sure than another for the same thing comes from a side table.
_CONFIDENCE_SLACK = 0.8
_LEAST_CONFIDENCE = 0.5
_LEAST_BESIDE_TABLES = 0.7
_MOST_PARTS = 4


def headlines(in_tables: Sequence[Score], in_prose: Sequence[Score]) -> list[Score]:
    """The paper's best scores, and the baselines that it sets against them.

    Prose mostly repeats the tables, with less about the split, so it counts only for other data.
    """
    in_tables = [score for score in in_tables if score.confidence >= _LEAST_CONFIDENCE]
    own = _best(_without_side_tables([score for score in in_tables if score.is_own]))
    tabled = {key_of(score.dataset) for score in own}
    values = {_digits(score) for score in in_tables}
    stated = [s for s in in_prose if key_of(s.dataset) not in tabled and _digits(s) not in values]
    floor = _LEAST_BESIDE_TABLES if own else _LEAST_CONFIDENCE
    own += _best([score for score in stated if score.is_own and score.confidence >= floor])
    contests = {(*_measure(score), score.split) for score in own}
    baselines = {
        (*_measure(score), score.split, score.model, score.value): score
        for score in reversed([*in_tables, *stated])
        if not score.is_own and (*_measure(score), score.split) in contests
    }
    return sorted([*own, *baselines.values()], key=lambda score: score.span)


def _without_side_tables(scores: Sequence[Score]) -> list[Score]:
    """Leaves out breakdowns by class or genre, and studies on dev data beside test results."""
    tested = {_measure(score) for score in scores if _split(score)[0] == "test"}
    tables: defaultdict[tuple[str, tuple[str, str]], list[Score]] = defaultdict(list)
    for score in scores:
        tables[_caption(score), _measure(score)].append(score)
    kept = []
    for (_, measure), table in tables.items():
        splits, parts = map(set, zip(*map(_split, table), strict=True))
        if not (splits == {"dev"} and measure in tested):
            kept += [score for score in table if len(parts) <= _MOST_PARTS or not _split(score)[1]]
    return kept


def _split(score: Score) -> tuple[str, str]:
    """The split proper, and the part of it."""
    split, _, part = (score.split or "").partition(", ")
    return (split, part) if split in {"dev", "test"} else ("", score.split or "")


def _caption(score: Score) -> str:
    return score.context.partition(" | ")[0]


def _best(scores: Iterable[Score]) -> list[Score]:
    """For each data set, split and metric, the best single model and the best ensemble."""
    by_measure: defaultdict[tuple[str, str], list[Score]] = defaultdict(list)
    for score in scores:
        by_measure[_measure(score)].append(score)
    kept: list[Score] = []
    for rivals in by_measure.values():
        floor = _CONFIDENCE_SLACK * max(score.confidence for score in rivals)
        sure_tables = {_caption(score) for score in rivals if score.confidence >= floor}
        with_split = {score.value for score in rivals if _split(score)[0]}
        best: dict[tuple[str | None, bool], Score] = {}
        for score in sorted(rivals, key=_badness):
            is_repeat = not _split(score)[0] and score.value in with_split
            if _caption(score) in sure_tables and not is_repeat:
                best.setdefault((score.split, bool(ENSEMBLE.search(score.model or ""))), score)
        kept += best.values()
    return kept


def _badness(score: Score) -> float:
    return score.value if is_lower_better(score.metric) else -score.value


def _measure(score: Score) -> tuple[str, str]:
    return key_of(score.dataset), score.metric


def _digits(score: Score) -> tuple[str, str]:
    """The same for 0.918 and 91.8."""
    return score.metric, f"{score.value:g}".replace(".", "").strip("0")
