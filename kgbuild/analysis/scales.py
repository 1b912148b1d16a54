"""Puts 0.92 and 92% on one scale, and does not guess where a number could be either."""

import re
from collections.abc import Sequence
from decimal import Decimal
from statistics import median

from kgbuild.linked import Evidence, Review
from kgbuild.results import is_lower_better, is_share
from kgbuild.stores.rows import ResultRow

# "Accuracy (%)" or "in percent", but not "10% of the data".
_SAYS_PERCENT = re.compile(r"(?i)(?<![\d ])%|(?<!\d) %|\bpercent|[x×] ?100\b")
_NEAR = 4  # Below 10, so that only one of two readings a factor 100 apart can be near.


def on_one_scale(metric: str, rows: Sequence[ResultRow]) -> list[float | None]:
    """The scores of one metric on one data set: in percent if any paper gives them so.

    None stands for a score that could be a fraction or a percentage.
    """
    printed = [row.result.score for row in rows]
    if not is_share(metric):
        return [*printed]
    in_percent = {_source(row) for row in rows if abs(row.result.score) > 1}
    known = [row for row in rows if _source(row) in in_percent or _says_percent(row)]
    if not known:
        return [*printed]
    in_percent.update(map(_source, known))
    typical = median(abs(row.result.score) for row in known)
    return [
        score if _source(row) in in_percent else _as_percent(score, typical, metric)
        for row, score in zip(rows, printed, strict=True)
    ]


def _as_percent(score: float, typical: float, metric: str) -> float | None:
    """A score of at most 1 that nothing in its paper explains."""
    hundredfold = float(Decimal(str(score)) * 100)
    for reading in (score, hundredfold):
        if score == 0 or typical / _NEAR <= abs(reading) <= typical * _NEAR:
            return reading
    # Nobody publishes an accuracy below 1%, but many an error rate.
    return None if is_lower_better(metric) else hundredfold


def _evidence(row: ResultRow) -> Evidence | None:
    """What the user typed need not be on the scale of the paper."""
    result = row.result
    evidence = result.evidence
    if evidence is None or result.review not in (Review.EDITED, Review.ADDED):
        return evidence
    printed = re.findall(r"\d*\.?\d+", evidence.text)
    return evidence if abs(result.score) in map(float, printed) else None


def _source(row: ResultRow) -> tuple[str, str]:
    """The table or sentence, within which an author keeps to one scale."""
    evidence = _evidence(row)
    if evidence is None:
        return row.paper.id, row.result.id
    return row.paper.id, evidence.context.partition(" | ")[0] or evidence.text


def _says_percent(row: ResultRow) -> bool:
    evidence = _evidence(row)
    if evidence is None:
        return False
    marked = map(float, re.findall(r"(\d*\.?\d+)(?: ?± ?[\d.]+)? ?%", evidence.text))
    return row.result.score in marked or bool(_SAYS_PERCENT.search(evidence.context))
