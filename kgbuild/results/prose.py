"""Scores that a sentence states: "we reach an F1 of 91.8 on the X test set"."""

import re
from collections.abc import Iterator

from kgbuild.paper import Span
from kgbuild.record import EntityKind
from kgbuild.results.metrics import is_possible, metrics_in
from kgbuild.results.score import Score
from kgbuild.results.survey import Survey
from kgbuild.results.systems import OURS
from kgbuild.results.wording import CITATION, direction_in, split_in

_VALUE = r"(?<![\w.,+±−–-])(\d{1,4}\.\d+|\d{1,3}(?= ?%))(?![\d–-]|\.\d)"
_HAS_VALUE = re.compile(r"\d(?:\.\d| ?%)")
_AFTER_METRIC = re.compile(
    r"(?: \([^()]{1,12}\))?(?: (?:on|for) (?:[^\s,]+ ){0,4}?[^\s,]+)?"
    rf"(?: ?[=:] ?| (?:of|is|was|to|at|reaches) | ){_VALUE}"
)
_BEFORE_METRIC = re.compile(rf"{_VALUE} ?%?(?: ?± ?[\d.]+%?)? (?:in |of )?(?:test(?: set)? )?$")
_CLAIM = re.compile(
    r"(?i)achiev|obtain|reach|attain|yield|report|scor|establish"
    r"|\b(?:gets|has|sets|is|was)\b"
)
_UNSURE = re.compile(
    r"(?i)respectively|\b(?:without|w/o|remov\w+|ablat\w+|drops?|humans?|oracle|agreement|if|when"
    r"|training (?:set|accuracy|error))\b"
)
# What follows one of these is about somebody else, or about a margin.
_CLAUSE_END = re.compile(
    r"(?i);|\b(?:while|whereas|compared|than|versus|vs|outperform\w*|surpass\w*|beat\w*|over"
    r"|against|from|exceed\w*)\b"
)
_MARGIN_BEFORE = re.compile(
    r"(?i)(?:\bby|\b(?:gain|improvement|increase|reduction|margin|boost|gap)s?"
    r"(?: in \S+)? (?:of|in)|within)(?: \w+){0,2} $"
)
_MARGIN_AFTER = re.compile(
    r"(?i) ?%?(?: (?:points?|absolute|relative))* "
    r"(?:higher|lower|better|worse|more|less|above|below|improve|gain|increase|reduc|boost|absol)"
)
_OTHER_NAME = re.compile(r"[a-z][A-Z]\w* \w+ (?:of|to) $")
_WE = re.compile(r"(?i)\bwe\b")
_OTHERS = re.compile(r"(?i)\b(?:baselines?|previous|prior|existing|their|they)\b")
_IN_SENTENCE, _IN_SECTION = 0.8, 0.6


def prose_scores(survey: Survey) -> Iterator[Score]:
    for index, sentence in enumerate(survey.paper.sentences):
        text = survey.sentences[index]
        if _HAS_VALUE.search(text) and _CLAIM.search(text) and not _UNSURE.search(text):
            for clause in _clauses(text):
                yield from _scores(survey, index, sentence, clause.shifted(sentence.start))


def _clauses(text: str) -> Iterator[Span]:
    blanked = CITATION.sub(lambda citation: " " * len(citation[0]), text)
    starts = [0, *(match.start() for match in _CLAUSE_END.finditer(blanked) if match.start())]
    return map(Span, starts, [*starts[1:], len(text)])


def _scores(survey: Survey, index: int, sentence: Span, clause: Span) -> Iterator[Score]:
    text, whole = clause.of(survey.paper.text), survey.sentences[index]
    for metric, number in _stated(text):
        span, value = number.shifted(clause.start), float(number.of(text))
        subject = number.start and _subject(survey, Span(clause.start, span.start))
        dataset, confidence = _dataset(survey, index, span.start - sentence.start)
        if subject and dataset and is_possible(metric, value):
            yield Score(
                span=span,
                evidence=sentence,
                dataset=" ".join(filter(None, (dataset, direction_in(whole)))),
                split=_split(whole, span.start - sentence.start),
                metric=metric,
                model=subject[0],
                value=value,
                is_own=subject[1],
                confidence=confidence,
            )


def _stated(text: str) -> Iterator[tuple[str, Span]]:
    """Each metric with the number beside it, unless that is a margin."""
    taken = set()
    for use in metrics_in(text):
        before = _BEFORE_METRIC.search(text, 0, use.start)
        if before and before.start(1) in taken:
            before = None
        if match := before or _AFTER_METRIC.match(text, use.end):
            taken.add(match.start(1))
            start, end = min(use.start, match.start()), max(use.end, match.end())
            if not (_MARGIN_BEFORE.search(text, 0, start) or _MARGIN_AFTER.match(text, end)):
                yield use.name, Span(*match.span(1))


def _subject(survey: Survey, lead: Span) -> tuple[str | None, bool] | None:
    """The model that the words before a number speak of, and whether it is the paper's own."""
    text = lead.of(survey.paper.text)
    is_others = _OTHERS.search(text) or CITATION.search(text)
    name = survey.systems.own_name_in(text)
    if (name or OURS.search(text) or _WE.search(text)) and not _OTHERS.search(text):
        return name or survey.systems.name, True
    methods = (m.span for m in survey.mentions if m.kind is EntityKind.METHOD)
    method = next(filter(lead.contains, methods), None)
    return (method.of(survey.paper.text), False) if method and is_others and not name else None


def _dataset(survey: Survey, index: int, position: int) -> tuple[str | None, float]:
    """In "80 F1 on X and 70 F1 on Y" a data set follows its number; else it goes before."""
    text = survey.sentences[index]
    uses = survey.datasets.uses_in(text)
    if not uses:
        return survey.dataset_around(index) or survey.datasets.main, _IN_SECTION
    before = [use for use in uses if use.start < position]
    after = [use for use in uses if use.start > position]
    follows = after and not re.search(r",| and ", text[position : after[0].start])
    if before and not follows:
        # Past another score, a data set may be that score's.
        between = text[before[-1].end : position]
        is_taken = _HAS_VALUE.search(between) and _OTHER_NAME.search(between)
        return None if is_taken else before[-1].name, _IN_SENTENCE
    return after[0].name, _IN_SENTENCE


def _split(sentence: str, position: int) -> str | None:
    return split_in(sentence) or split_in(re.split(r",| and ", sentence[position:])[0])
