"""What a table's caption, and the prose around it, say was scored."""

import re
from collections.abc import Iterable
from functools import cached_property

from kgbuild.paper import Table
from kgbuild.results.metrics import metrics_in
from kgbuild.results.survey import Survey
from kgbuild.results.wording import CITATION, LANGUAGE, LANGUAGE_PAIR, direction_in, split_in

_NO_RESULTS = re.compile(
    r"(?i)\b(?:statistics|hyper-?parameters?|confusion|examples? (?:of|from)|distribution"
    r"|(?:error|linguistic|qualitative) analysis|case study|agreement|upper bound|probing"
    r"|parameter (?:settings?|values))\b"
)
_ANALYSIS = re.compile(
    r"(?i)\b(?:ablat\w+|effects?|effectiveness of|impacts?|influence|vari(?:ations?|ants)|varying"
    r"|robustness|sensitivity to|analysis of|breakdown|contributions?|with and without|per-\w+"
    r"|as a function|removing|(?:different|various) (?!(?:\w+ )?"
    r"(?:models|methods|systems|approaches|algorithms|data ?sets|corpora|languages|tasks)))\b"
)
_PLAIN_DATASET = re.compile(
    r"\bon (?:the )?((?:(?!(?:the|our|test|dev|development|validation|full|same|whole|entire|each"
    r"|original|this|of)\b)[a-z]+ ){1,2}[a-z]+)(?<! test) (?:data ?set|corpus)\b"
)
_FIRST_SENTENCE = re.compile(r".*?(?:(?<!\bal)(?<!\bvs)\.(?= [^a-z])|$)")
# How sure a name is, by where it was found.
IN_CAPTION, IN_PROSE, IN_PAPER = 1.0, 0.85, 0.75
Guess = tuple[str | None, float]


class Caption:
    def __init__(self, survey: Survey, table: Table) -> None:
        self._survey = survey
        self._text = CITATION.sub("", survey.caption(table))
        first = _FIRST_SENTENCE.match(self._text)
        self._topic = first[0] if first else ""
        self._citing = survey.citing(table)
        self._prose = [survey.sentences[index] for index in self._citing]
        self.has_no_results = bool(_NO_RESULTS.search(self._topic))
        self.is_analysis = bool(_ANALYSIS.search(f"{self._topic} {table.stub_header}"))

    @cached_property
    def datasets(self) -> list[str]:
        """Those of the caption's first sentence; the others tell of baselines and training."""
        return self._survey.datasets.named_in(self._topic)

    @cached_property
    def dataset(self) -> Guess:
        if self.datasets:
            return _only(self.datasets), IN_CAPTION
        if plain := _PLAIN_DATASET.search(self._topic):
            return plain[1], IN_PROSE
        if later := self._survey.datasets.evaluated_in(self._text):
            return later, IN_PROSE
        if nearby := next(filter(None, map(self._survey.dataset_around, self._citing)), None):
            return nearby, IN_PROSE
        return self._survey.datasets.main, IN_PAPER

    @cached_property
    def metric(self) -> Guess | None:
        """None if no metric is named here, and no name if several are."""
        sources = [(self._topic, IN_CAPTION), (self._text, IN_CAPTION)]
        for text, confidence in (*sources, (" ".join(self._prose), IN_PROSE)):
            if uses := metrics_in(text):
                return _only(use.name for use in uses), confidence
        return None

    @cached_property
    def split(self) -> str | None:
        return split_in(self._topic) or split_in(self._text) or split_in(" ".join(self._prose[:1]))

    @cached_property
    def direction(self) -> str | None:
        return direction_in(self._topic)

    @cached_property
    def language(self) -> str | None:
        """None for English, since most papers that evaluate on it never say so."""
        language = _only(LANGUAGE.findall(LANGUAGE_PAIR.sub("", self._topic)))
        return None if language == "English" else language


def _only(names: Iterable[str]) -> str | None:
    distinct = set(names)
    return distinct.pop() if len(distinct) == 1 else None
