"""Scores in a table that compares systems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from kgbuild.paper import Cell, Span, Table
from kgbuild.results.captions import IN_CAPTION, IN_PAPER, IN_PROSE, Caption, Guess
from kgbuild.results.datasets import full_year
from kgbuild.results.headers import Heading, read_heading
from kgbuild.results.metrics import is_possible, metrics_in_header
from kgbuild.results.score import Score
from kgbuild.results.survey import Survey
from kgbuild.results.systems import OURS, Entry, Owner, System
from kgbuild.results.wording import CITATION, LANGUAGE, direction_in, looks_coined, splits_in_header

_NUMBER = re.compile(r"\d{0,4}\.\d+|\d{1,3}")
# A deviation, a remark in brackets, a citation or a footnote's mark.
_ASIDE = re.compile(
    r"(?:±|\+/?-) ?[\d.]+|\([^()]*\)|\[[^\[\]]*\]|\^\S+|[%*∗⋆†‡§¶ᵃ-ᵿʰ-ʸᶜᶠ⁺⁻⁰¹²³⁴-⁹]"
)
_LISTS_CONDITIONS = re.compile(r"(?i)(?:data ?set|corpus|corpora|task|language|metric|domain)s?\b")
_LISTS_SYSTEMS = re.compile(r"(?i)model|method|system|approach|algorithm")
_MOST_PART_WORDS = 4
_ANALYSIS = 0.7  # How sure a score is in a table that also studies a design choice.


@dataclass(frozen=True, slots=True)
class _Numbers:
    """A cell's scores, with its headers on the side of the systems and on the other."""

    cell: Cell
    spans: tuple[Span | None, ...]  # None for the dash of "– / 80.3".
    line: int
    system: tuple[str, ...]
    condition: tuple[str, ...]


def table_scores(survey: Survey, table: Table) -> list[Score]:
    caption = Caption(survey, table)
    if caption.has_no_results:
        return []
    cells = _numeric_cells(survey, table)
    return list(_Comparison(survey, table, caption, cells).scores()) if cells else []


def _numeric_cells(survey: Survey, table: Table) -> list[_Numbers]:
    text = survey.paper.text
    cells = [(cell, spans) for cell in table.cells if any(spans := _numbers(text, cell.span))]
    if _is_transposed(survey, table.stub_header, [cell for cell, _ in cells]):
        return [_Numbers(c, spans, c.column, c.column_headers, c.row_headers) for c, spans in cells]
    return [_Numbers(c, spans, c.row, c.row_headers, c.column_headers) for c, spans in cells]


def _numbers(text: str, cell: Span) -> tuple[Span | None, ...]:
    blanked = _ASIDE.sub(lambda aside: " " * len(aside[0]), cell.of(text))
    spans: list[Span | None] = []
    for part in re.finditer(r"[^/\s][^/]*", blanked):
        printed, start = part[0].rstrip(), cell.start + part.start()
        if _NUMBER.fullmatch(printed):
            spans.append(Span(start, start + len(printed)))
        elif printed in "-–—−":
            spans.append(None)
        else:
            return ()
    return tuple(spans)


def _is_transposed(survey: Survey, stub: str, cells: Sequence[Cell]) -> bool:
    """Whether the systems head the columns."""

    def looks_like_systems(headers: set[tuple[str, ...]]) -> float:
        texts = [" ".join(header) for header in headers]
        systems = any(OURS.search(text) or survey.systems.own_name_in(text) for text in texts)
        conditions = sum(any(map(is_condition, levels)) for levels in headers)
        return systems + any(map(CITATION.search, texts)) / 2 - 2 * conditions / len(texts)

    def is_condition(header: str) -> bool:
        uses = survey.datasets.uses_in(header)
        return bool(metrics_in_header(header) or (uses and uses[0].start == 0))

    if not cells:
        return False
    rows = looks_like_systems({cell.row_headers for cell in cells})
    rows += bool(_LISTS_SYSTEMS.search(stub)) / 2 - bool(_LISTS_CONDITIONS.search(stub)) / 2
    return looks_like_systems({cell.column_headers for cell in cells}) > max(rows, 0)


class _Comparison:
    """One table, read as systems against the conditions under which they were scored."""

    def __init__(
        self, survey: Survey, table: Table, caption: Caption, cells: Sequence[_Numbers]
    ) -> None:
        self._survey = survey
        self._table = table
        self._caption = caption
        self._lines: defaultdict[int, list[_Numbers]] = defaultdict(list)
        for numbers in cells:
            self._lines[numbers.line].append(numbers)
        conditions = {numbers.condition for numbers in cells}
        # A P or an R without the other may be a p-value, a correlation or ROUGE.
        letters = {headers[-1] for headers in conditions if headers} & {"P", "R"}
        unclear = letters if len(letters) == 1 else set()
        self._headings = {
            headers: read_heading(survey, headers) if unclear.isdisjoint(headers) else None
            for headers in conditions
        }
        read = [heading for heading in self._headings.values() if heading]
        self._names_metrics = any(heading.metrics for heading in read)
        self._names_datasets = any(heading.dataset and not heading.rest for heading in read)
        coined = filter(looks_coined, (rest for heading in read for rest in heading.rest))
        self._has_systems_on_both_sides = any(map(survey.systems.own_name_in, coined))
        self._is_dataset = cache(self._heads_a_dataset)

    def scores(self) -> Iterator[Score]:
        lines = [line for _, line in sorted(self._lines.items())]
        entries = list(map(self._entry, lines))
        cited = sum(bool(CITATION.search(" ".join(entry.headers))) for entry in entries)
        if self._has_systems_on_both_sides or (self._caption.is_analysis and cited < 2):
            return
        for line, system in zip(lines, self._survey.systems.of(entries), strict=True):
            if system.owner is not Owner.NOBODY and (system.name or system.owner.is_own):
                yield from self._unambiguous([s for n in line for s in self._scores(n, system)])

    def _entry(self, line: Sequence[_Numbers]) -> Entry:
        headers = line[0].system
        groups = (group for group in headers[:-1] if not self._group_dataset(group))
        return Entry((*groups, *headers[-1:]), sum(numbers.cell.bold for numbers in line))

    def _group_dataset(self, header: str) -> str | None:
        uses = self._survey.datasets.uses_in(header)
        return uses[0].name if uses and uses[0].start == 0 else None

    @staticmethod
    def _unambiguous(scores: Sequence[Score]) -> Iterator[Score]:
        """Two scores of one system for one thing show that a header was lost."""
        keys = [(score.dataset, score.split, score.metric, score.model) for score in scores]
        counts = Counter(keys)
        return (score for score, key in zip(scores, keys, strict=True) if counts[key] == 1)

    def _scores(self, numbers: _Numbers, system: System) -> Iterator[Score]:
        heading = self._headings[numbers.condition]
        if heading is None:
            return
        heading = self._with_row_group(heading, numbers.system)
        dataset, sure_of_dataset, parts = self._dataset(heading)
        if not dataset or len(" ".join(parts).split()) > _MOST_PART_WORDS:
            return
        text = self._survey.paper.text
        confidence = system.owner.value * sure_of_dataset
        confidence *= _ANALYSIS if self._caption.is_analysis else 1
        for span, split, (metric, sure_of_metric) in self._paired(numbers.spans, heading, dataset):
            # A whole number is a count or a setting, unless its own header says otherwise.
            is_score = span and ("." in span.of(text) or heading.metrics)
            if not (span and is_score and metric and split != "train"):
                continue
            if is_possible(metric, value := float(span.of(text))):
                yield Score(
                    span=span,
                    evidence=numbers.cell.span,
                    context=self._context(numbers.cell),
                    dataset=dataset,
                    split=", ".join(filter(None, (split, *parts))) or None,
                    metric=metric,
                    model=_model(system, heading),
                    value=value,
                    is_own=system.owner.is_own,
                    confidence=round(confidence * sure_of_metric, 2),
                )

    def _with_row_group(self, heading: Heading, headers: tuple[str, ...]) -> Heading:
        """Rows may be grouped by data set, split or direction of translation."""
        dataset, splits = heading.dataset, heading.splits
        for header in headers:
            named = None if header == headers[-1] else self._group_dataset(header)
            dataset = dataset or named
            found, _ = splits_in_header(header if named else header.partition(" ")[0])
            splits = splits or tuple(split for split in found if split != "train")
        direction = heading.direction or direction_in(" ".join(headers[:-1]))
        return replace(heading, dataset=dataset, splits=splits, direction=direction)

    def _dataset(self, heading: Heading) -> tuple[str | None, float, list[str]]:
        """The data set, how sure it is, and the part of it that was scored."""
        caption, parts = self._caption, list(heading.rest)
        if heading.dataset:
            name, confidence = heading.dataset, IN_CAPTION
        elif named := max(filter(self._is_dataset, parts), key=looks_coined, default=None):
            name, confidence = full_year(named), IN_PROSE
            parts.remove(named)
        else:
            guess, confidence = caption.dataset
            # Each direction of translation has test sets of its own.
            name = "" if heading.direction and confidence == IN_PAPER else guess or ""
        if direction := heading.direction or caption.direction:
            name = f"{name} {direction}" if name else ""
        parts = [
            part if LANGUAGE.match(part) or looks_coined(part) else part.lower() for part in parts
        ]
        return name or None, confidence, [*filter(None, [caption.language]), *parts]

    def _heads_a_dataset(self, header: str) -> bool:
        """Whether a header that the prose never calls a data set is one, or a part of one."""
        if header.islower() or len(header) < 2 or LANGUAGE.match(header):
            return False
        if self._names_datasets:
            return looks_coined(header) or self._survey.is_data(header)
        if self._caption.datasets:
            return False
        return self._survey.is_data(header) and not self._survey.whole_of(header)

    def _paired(
        self, spans: Sequence[Span | None], heading: Heading, dataset: str
    ) -> Iterator[tuple[Span | None, str | None, Guess]]:
        """Each number of a cell with its split and metric. "EM / F1" heads two numbers."""
        metrics: list[Guess] = [(metric, IN_CAPTION) for metric in heading.metrics]
        if not metrics and not (self._names_metrics and heading.rest):
            metrics = [self._caption.metric or (self._survey.metric_of(dataset), IN_PAPER)]
        splits = heading.splits or (self._caption.split,)
        pairs = [(split, metric) for split in splits for metric in metrics]
        if len(pairs) == len(spans):
            yield from ((span, *pair) for span, pair in zip(spans, pairs, strict=True))

    def _context(self, cell: Cell) -> str:
        caption = self._table.caption.of(self._survey.paper.text) if self._table.caption else ""
        return " | ".join(filter(None, (caption, *cell.row_headers, *cell.column_headers)))


def _model(system: System, heading: Heading) -> str | None:
    return f"{system.name} (ensemble)" if system.name and heading.is_ensemble else system.name
