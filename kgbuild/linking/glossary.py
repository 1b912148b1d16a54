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
_BRACKETS = re.compile(r"\s*\(\s*([^()]*?)\s*(?:\)|$)")
_CITATION = re.compile(r"\s*(?:\[[\d,;–\- ]+\]?|\([^()]*\b(?:et al|(?:19|20)\d\d)[^()]*\)?$)")
_CITATION_MARK = re.compile(r"(?<=[a-z]{3}|[A-Z]{3})[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–]*(?!\S)")


@cache
def established_abbreviations() -> tuple[Definition, ...]:
    """Those that many papers define, all alike, and that many more use without a definition."""
    table = files("kgbuild.models").joinpath("mentions/abbreviations.tsv")
    return tuple(Definition(*row.split("\t")) for row in table.read_text("utf-8").splitlines())


class Glossary:
    """A paper's own abbreviations and, where it is silent, the established ones."""

    def __init__(self, prose: str, established: Iterable[Definition] = ()) -> None:
        own: dict[str, Definition] = {}
        for definition in find_definitions(prose):
            own.setdefault(definition.short, definition)
        self._own = own
        self._by_short = {definition.short: definition for definition in established} | own
        self._by_long = {name_key(entry.long): entry for entry in self._by_short.values()}
        self.resolve = cache(self._resolve)

    def _resolve(self, kind: EntityKind, name: str) -> tuple[str, str]:
        """A name's key (without its kind) and label."""
        name = self.without_asides(name)
        # The "CNN" of the data set "CNN/Daily Mail" is no network.
        is_opaque = kind is EntityKind.DATASET and as_label(name) not in self._by_short
        key = name_key(
            name if is_opaque else _WORD.sub(lambda word: self._spell_out(kind, word[0]), name)
        )
        definition = self._by_long.get(key)
        if definition is None:
            return key, as_label(name)
        if _is_proper_name(kind, definition.short):
            return name_key(definition.short), self._spelling(definition, name, definition.short)
        return key, self._spelling(definition, name, definition.long)

    def without_asides(self, name: str) -> str:
        """A name without its citation, and without the second form that its brackets hold."""
        name = _CITATION_MARK.sub("", _CITATION.sub("", single_spaced(name)))
        return _BRACKETS.sub(self._unless_defined, name).strip(" ,.;:“”\"'‘’")

    def _unless_defined(self, brackets: re.Match[str]) -> str:
        inside = brackets[1]
        is_short = inside in self._by_short or inside.removesuffix("s") in self._by_short
        return (
            ""
            if brackets.start() and (is_short or name_key(inside) in self._by_long)
            else brackets[0]
        )

    def _spell_out(self, kind: EntityKind, word: str) -> str:
        definition = self._by_short.get(word) or self._by_short.get(word.removesuffix("s"))
        if definition:
            return word if _is_proper_name(kind, definition.short) else definition.long
        if _PART.fullmatch(word):
            return word
        return _PART.sub(lambda part: self._spell_out(kind, part[0]), word)

    def _spelling(self, definition: Definition, name: str, preferred: str) -> str:
        """Labels are spelled as this paper spelled them."""
        return as_label(preferred if definition.short in self._own else name)


def _is_proper_name(kind: EntityKind, short: str) -> bool:
    """Whether papers know the thing by its short form (SQuAD, ELMo), often without defining it."""
    return len(short) >= 4 and (kind is EntityKind.DATASET or not short.isupper())
