"""What the headers of a table's column say was scored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.results.datasets import DatasetUse
from kgbuild.results.metrics import MetricUse, metrics_in_header
from kgbuild.results.survey import Survey
from kgbuild.results.wording import (
    CITATION,
    ENSEMBLE,
    LANGUAGE_PAIR,
    direction_in,
    splits_in_header,
    without_marks,
)

_NO_SCORE = re.compile(
    r"(?i)[#∆Δ]|\((?:m?s|sec|min|h)\)|/s\b|\|θ\||\b(?:time|speed\w*|param\w*|paras|size|dim\w*"
    r"|layers?|depth|epochs?|steps?|[gt]?flops?|ops|memory|voc\w*|number|count|year|p-value"
    r"|gain|diff\w*|improv\w*|delta|reduction|interval|vs|ratio|hours?|cost|latency|oracle)\b"
    r"|^(?:std|sd|σ|%|min|[\d.]+ ?[km%])\.?$"
)
# Not lengths, since "(m/mm)" also stands for matched and mismatched.
_PHYSICAL_UNIT = re.compile(r"[(\[](?:[mμµnk]?(?:g|mol|Pa|J)|[mμµn][lLM]|ppm|°C)\b")
_FILLER = re.compile(
    r"(?i)(?<![\w-])(?:single|models?|systems?|methods?|results?|scores?|performance"
    r"|data ?sets?|sets?|metrics?|tasks?|overall|all|total|full|mean|max|best|std|sd|on|in|of|the"
    r"|measures?)(?![\w-])|[%±()\[\]/,:]|[x×] ?100"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """Several metrics or splits stand for cells such as "71.2 / 80.3"."""

    metrics: tuple[str, ...]
    splits: tuple[str, ...]
    dataset: str | None
    direction: str | None  # Of translation.
    is_ensemble: bool
    rest: tuple[str, ...]  # An unknown data set, or a part of one.


def read_heading(survey: Survey, headers: Sequence[str]) -> Heading | None:
    """None if the column holds no scores, but sizes, times, amounts or differences."""
    texts = [without_marks(CITATION.sub("", header)) for header in headers]
    if any(map(_NO_SCORE.search, texts)):
        return None
    metrics: list[str] = []
    splits: list[str] = []
    dataset = None
    rest = []
    for header in texts:
        text = LANGUAGE_PAIR.sub(" ", ENSEMBLE.sub(" ", header))
        if named := survey.datasets.uses_in(text)[:1]:
            dataset, text = named[0].name, _without(text, named)
        # The R of "SICK-R" is no recall.
        uses = [use for use in metrics_in_header(text) if not _is_suffix(text, use)]
        metrics = [use.name for use in uses] or metrics
        found, text = splits_in_header(_without(text, uses))
        splits = found or splits
        if text := " ".join(_FILLER.sub(" ", text).split()).strip(" -–_."):
            rest.append(text)
    if not metrics and any(map(_PHYSICAL_UNIT.search, texts)):
        return None
    if not metrics and rest and (metric := survey.uncommon_metric(rest[-1])):
        metrics, rest = [metric], rest[:-1]
    return Heading(
        metrics=tuple(dict.fromkeys(metrics)),
        splits=tuple(splits),
        dataset=dataset,
        direction=direction_in(" ".join(texts)),
        is_ensemble=any(map(ENSEMBLE.search, texts)),
        rest=tuple(dict.fromkeys(rest)),
    )


def _is_suffix(text: str, use: MetricUse) -> bool:
    return use.end - use.start == 1 and "-" in (
        text[use.start - 1 : use.start],
        text[use.end :][:1],
    )


def _without(text: str, uses: Sequence[MetricUse | DatasetUse]) -> str:
    for use in reversed(uses):
        text = f"{text[: use.start]} {text[use.end :]}"
    return text
