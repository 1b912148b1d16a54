"""What the names in one paper stand for."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from kgbuild.linking.abbreviations import Definition, find_definitions
from kgbuild.linking.names import as_label, name_key, single_spaced
from kgbuild.record import EntityKind

_WORD = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")
_PART = re.compile(r"[^\W_]+")
_BRACKETS = re.compile(r"(?<=\S)\s*\(\s*([^()]*?)\s*(?:\)|$)")
_CITATION = re.compile(r"\s*(?:\[[\d,;–\- ]+\]?|\([^()]*\b(?:et al|, (?:19|20)\d\d)[^()]*\)?$)")
_FOOTNOTE_MARK = re.compile(r"(?<=[a-z]{3}|[A-Z]{3})[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–]*(?!\S)")
_QUOTES = re.compile('[“”"]')
_SHORT_YEAR = re.compile(r"(?<=[A-Za-z]{2})[- ]?['’]?(?=0\d\b)")  # "ACE05", but not "CIFAR-10".
_SHORTEST_PROPER_NAME = 4


@cache
def established_abbreviations() -> tuple[Definition, ...]:
    """Those that many papers define alike, and that many more use without a definition."""
    table = files("kgbuild.models").joinpath("mentions/abbreviations.tsv")
    return tuple(Definition(*row.split("\t")) for row in table.read_text("utf-8").splitlines())


class Glossary:
    """A paper's own abbreviations and, where it is silent, the established ones.

    An abbreviation has the key of its long form, so that two meanings stay apart. A proper name
    such as ELMo or the data set SNLI keeps its own key, since most papers never spell it out.
    """

    def __init__(self, prose: str, established: Iterable[Definition]) -> None:
        self._own = {entry.short: entry for entry in reversed(list(find_definitions(prose)))}
        known = {entry.short: entry for entry in established}
        self._by_short = known | self._own
        self._coined = {
            name_key(short)
            for short in self._by_short
            # "mRNN" is too plain to have been coined only once.
            if not short.isupper()
            and len(name_key(short)) >= _SHORTEST_PROPER_NAME + (short not in known)
        }
        self._by_long = {self._key(entry.long): entry for entry in self._by_short.values()}
        self.resolve = cache(self._resolve)

    def without_asides(self, name: str) -> str:
        """A name without its citation, and without the second form that its brackets hold."""
        name = _FOOTNOTE_MARK.sub("", _CITATION.sub("", single_spaced(_QUOTES.sub("", name))))
        return _BRACKETS.sub(self._unless_defined, name).strip(" ,.;:'‘’")

    def _resolve(self, kind: EntityKind, name: str) -> tuple[str, str]:
        """A name's key (without its kind) and its label, spelled as this paper spelled it."""
        name = self.without_asides(name)
        label, key = as_label(name), self._key(name)
        definition = self._by_long.get(key)
        if definition is None:
            if kind is EntityKind.DATASET:  # Not spelled out: "CNN/Daily Mail" holds no network.
                key = name_key(_SHORT_YEAR.sub(" 20", name))
            return key, label
        is_own = definition.short in self._own
        is_dataset = kind is EntityKind.DATASET and len(definition.short) >= _SHORTEST_PROPER_NAME
        if is_dataset or name_key(definition.short) in self._coined:
            return name_key(definition.short), definition.short if is_own else label
        is_known_in_full = is_own and kind not in (EntityKind.METRIC, EntityKind.DATASET)
        return key, as_label(definition.long) if is_known_in_full else label

    def _key(self, name: str) -> str:
        # Twice, since a long form may hold an abbreviation: "target-dependent LSTM".
        return name_key(_WORD.sub(self._spell_out, _WORD.sub(self._spell_out, name)))

    def _spell_out(self, match: re.Match[str]) -> str:
        word = match[0]
        if word.islower() or name_key(word) in self._coined:
            return word
        if definition := self._definition(word):
            return definition.long
        return word if _PART.fullmatch(word) else _PART.sub(self._spell_out, word)

    def _definition(self, short: str) -> Definition | None:
        return self._by_short.get(short) or self._by_short.get(short.removesuffix("s"))

    def _unless_defined(self, brackets: re.Match[str]) -> str:
        is_defined = self._definition(brackets[1]) or self._key(brackets[1]) in self._by_long
        return "" if is_defined else brackets[0]


def entity_key(kind: EntityKind, name: str) -> str:
    """The key that a paper which defines no abbreviation would give a name."""
    key, _ = Glossary("", established_abbreviations()).resolve(kind, name)
    return f"{kind}:{key}"
