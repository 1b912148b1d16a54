"""The data sets that a paper evaluates on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from kgbuild.record import EntityKind, Mention
from kgbuild.results.metrics import metrics_in
from kgbuild.results.wording import (
    CITATION,
    LANGUAGE,
    LANGUAGE_PAIR,
    key_of,
    looks_coined,
    splits_in_header,
)

_WORD = r"(?:[A-Z]|[a-z]+[A-Z]|\d+[A-Z])[^\W_]*(?:[-–][^\W_]+)*"
_NUMBER = r"(?:(?:19|20)\d\d|[vV]?\d\.\d|[vV]\d)(?![\d%]|\.\d)"
_NAME = rf"{_WORD}(?: {_WORD}| {_NUMBER}|(?<=[Tt]ask) \d+| ?[’']\d\d){{0,5}}"
_SORT = (
    r"(?i:data ?sets?|corpus|benchmark|shared task|leaderboard"
    r"|(?:test|dev|development|validation)[- ]?(?:set|data|split)s?)\b"
)
_AFTER_ON = re.compile(rf"\b(?<!ased )(?<!rained )[Oo]n (?:the )?({_NAME})")
_BEFORE_SORT = re.compile(rf"(?<![\w-])({_NAME}) {_SORT}")
_BEFORE_RESULTS = re.compile(rf"^({_NAME}) (?:results?|test|dev)\b")
# A shared task is known by its year, however little else the paper says.
_DATED = re.compile(r"\b([A-Z]\w*[A-Z]\w*(?:[- ](?:19|20)\d\d| ?[’']\d\d)(?: [Tt]ask \d+)?)\b")
_CONTINUATION = re.compile(rf"(?:[-–][A-Z\d][^\W_]*| {_NUMBER}| ?[’']\d\d| [Tt]ask \d+)*")
_PLAIN_EDGES = re.compile(
    r"^(?:(?:[a-z-]+|The|On|An?|Our|Official|Published|Standard|Original|Full|Main|Test) )+"
    rf"|(?: {_SORT}| [a-z]+| Test| Dev)+$"
    r"|(?:(?<=(?:19|20)\d\d)|(?<=[’']\d\d)) (?![Tt]ask \d).*"
)
_SHORT_YEAR = re.compile(r"(?<=[A-Z])(?: ?[’'](\d\d)|[- ]?(0\d))\b")
_NO_DATASET = re.compile(
    r"(?i)(?:the|this|these|our|all|both|each|same|main|full|data|other|overall|single|average|"
    r"results?|performance|comparison|evaluation|experiment(?:al|s)?|final|official|benchmark|"
    r"(?:table|figure|fig|section|appendix|eq|model|task|subtask)s?\b.*|.*\b[GCT]PUs?)"
)
_TOKEN = re.compile(r"[^\W_]+")
_MOST_TOKENS = 6
_YEAR = re.compile(r"(?<=[a-z]{3})(?:19|20)\d\d(?:task\d+)?$")


@dataclass(frozen=True, slots=True)
class DatasetUse:
    name: str
    start: int
    end: int


class Datasets:
    """Names that the tagger found or that the paper uses as a data set's: "on the X test set"."""

    def __init__(
        self, text: str, mentions: Sequence[Mention], prose: str, captions: Sequence[str]
    ) -> None:
        self.evaluated_in = cache(self._evaluated_in)  # Each score of a section asks about it.
        tagged: Counter[str] = Counter()
        otherwise: Counter[str] = Counter()
        for mention in mentions:
            if mention.kind is EntityKind.DATASET:
                tagged.update(_names([mention.span.of(text)]))
            else:
                otherwise[key_of(mention.span.of(text))] += 1
        whole = CITATION.sub("", " ".join((prose, *captions)))
        called = Counter(_names(_BEFORE_SORT.findall(whole)))
        after_on = Counter(_names(_AFTER_ON.findall(whole)))
        dated = Counter(_names(_DATED.findall(whole)))
        headed = Counter(
            _names(
                name
                for caption in captions
                for name in (*_AFTER_ON.findall(caption), *_BEFORE_RESULTS.findall(caption))
            )
        )
        votes = tagged + called + called + after_on + dated + headed
        self._spellings: dict[str, str] = {}
        self._weights: Counter[str] = Counter()
        for name, count in votes.most_common():
            is_named = name in called or name in headed or name in tagged or looks_coined(name)
            if is_named and count + called[name] + tagged[name] > otherwise[key_of(name)]:
                self._spellings.setdefault(key_of(name), name)
        self._spellings |= _with_years(self._spellings)
        for name, count in (called + after_on + headed + headed).items():
            if key_of(name) in self._spellings:
                self._weights[self._spellings[key_of(name)]] += count

    def uses_in(self, text: str) -> list[DatasetUse]:
        tokens = list(_TOKEN.finditer(text))
        uses: list[DatasetUse] = []
        for first, token in enumerate(tokens):
            if token[0].islower() or (uses and token.start() < uses[-1].end):
                continue
            if use := self._longest(text, tokens[first : first + _MOST_TOKENS]):
                uses.append(use)
        return uses

    def named_in(self, text: str) -> list[str]:
        """Those that a text names, without any that the paper only mentions in passing."""
        names = list(dict.fromkeys(use.name for use in self.uses_in(text)))
        return [name for name in names if self._weights[name]] or names

    def _evaluated_in(self, text: str) -> str | None:
        """The only one in a text that the paper evaluates on."""
        names = [name for name in self.named_in(text) if self._weights[name]]
        return names[0] if len(names) == 1 else None

    @property
    def main(self) -> str | None:
        """The one that the paper evaluates on far more than on any other."""
        (name, most), (_, next_most), *_ = [*self._weights.most_common(2), ("", 0), ("", 0)]
        return name if name and most > 2 * next_most else None

    def _longest(self, text: str, tokens: list[re.Match[str]]) -> DatasetUse | None:
        start = tokens[0].start()
        for last in reversed(tokens):
            key = key_of(full_year(text[start : last.end()]))
            if key in self._spellings:
                # "CIFAR-100" is not the "CIFAR" of the prose.
                rest = _CONTINUATION.match(text, last.end())
                assert rest
                if not rest[0] or not splits_in_header(rest[0])[1].strip("-– "):
                    return DatasetUse(self._spellings[key], start, last.end())
                return DatasetUse(full_year(text[start : rest.end()]), start, rest.end())
        return None


def _with_years(spellings: dict[str, str]) -> dict[str, str]:
    """A shared task's bare name stands for the dated one, if the paper knows only one year."""
    editions = defaultdict(list)
    for key in sorted(spellings):
        if year := _YEAR.search(key):
            editions[key[: year.start()]].append(key)
    return {
        bare: spellings[keys[0]] for bare, keys in editions.items() if keys[-1].startswith(keys[0])
    }


def full_year(name: str) -> str:
    """A name with its year in four digits.

    >>> [full_year(name) for name in ("WMT’14", "CoNLL03", "CIFAR10")]
    ['WMT 2014', 'CoNLL 2003', 'CIFAR10']
    """

    def in_full(short: re.Match[str]) -> str:
        year = short[1] or short[2]
        return f" {19 if year >= '70' else 20}{year}"

    return _SHORT_YEAR.sub(in_full, name)


def _names(phrases: Iterable[str]) -> Iterator[str]:
    for phrase in phrases:
        name = full_year(_PLAIN_EDGES.sub("", " ".join(LANGUAGE_PAIR.sub("", phrase).split())))
        name = re.sub(rf"^{LANGUAGE.pattern} | {LANGUAGE.pattern}$", "", name)
        if _is_name(name):
            yield name


def _is_name(name: str) -> bool:
    return (
        len(name) > 1
        and any(map(str.isupper, name))
        and not re.search(r"[()\[\]]| and |, ", name)
        and not (_NO_DATASET.fullmatch(name) or LANGUAGE.fullmatch(name) or metrics_in(name))
        and bool(splits_in_header(name)[1].strip())
    )
