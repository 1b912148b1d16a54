"""Whose system a table's row, or a sentence, speaks of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

from kgbuild.results.wording import (
    CITATION,
    ENSEMBLE,
    looks_coined,
    splits_in_header,
    without_marks,
)

OURS = re.compile(r"(?i)\b(?:ours?|this (?:work|paper|study)|proposed)\b")
_RERUN = re.compile(r"(?i)\b(?:re-?)?impl|\bbaselines?\b|\breproduc|\breplicat|\bour run")
_NO_SYSTEM = re.compile(r"(?i)\b(?:humans?|oracle|upper[- ]bound|ground[- ]truth|gold standard)\b")
_TRIVIAL = re.compile(r"(?i)\b(?:majority|random|chance|previous|prior|SOTA|state.of.the.art)\b")
_ABLATED = re.compile(r"(?i)^[-−–] ?[^\W\d]|\bw/o\b|\bwithout\b|^(?:minus|no|remove)\b|[(–−] ?no ")
_ADDED = re.compile(r"(?i)^(?:\+|w/(?!o)|with )")
_NUMBERING = re.compile(r"^(?:\(?\d{1,2}[.)]|\([a-z]\)|#\d+) +")
_LEADING_SPLIT = re.compile(r"^(?:Dev|Test|Validation)(?: |$)")
_ONLY_OURS = re.compile(
    r"(?i)\s*[(\[](?:ours?(?: model| method)?|this (?:work|paper)|proposed)[)\]]"
    r"|^(?:the )?(?:ours?|proposed|this)\b(?: (?:proposed|full|best|final))?"
    r"(?: (?:model|method|approach|system|work|paper)s?\b)?:?"
)
_COINED = r"[A-Za-z][^\W_]*(?:[-+][^\W_]+)*\+*"
_TITLES = rf"{_COINED}(?: [A-Z][\w-]*){{0,4}}"
_PROPOSAL = re.compile(
    r"\b(?:[Ww]e|paper|work) (?:\w+ )?(?:propose|present|introduce|develop|describe)[sd]?\b"
    r"[^.]{0,200}"
)
_IN_PROPOSAL = re.compile(
    rf"(?:propose|present|introduce)[sd]? (?:the |an? )?(?=\w*[A-Z])({_TITLES})"
    rf"|\( ?({_COINED}) ?\)|(?:called|named|dubbed|termed|namely|, the) [“\"]?({_TITLES})"
)
_CLAIMED = re.compile(
    r"\b(?:[Oo]ur(?: proposed| new)?(?: (?:model|method|system|approach),?)?|[Tt]he proposed"
    r"|(?:[Ww]e (?:call|name|dub|term|refer to) (?:it|this|our|the)(?: \w+){0,2}?(?: as)?)"
    rf"|which we (?:call|name|dub|term|refer to as)) (?=\w*[A-Z])({_TITLES})"
)
_BENCHMARKING = re.compile(r"data ?set|corpus|benchmark|baselines|test set|state.of.the.art")
_ABSTRACT_LENGTH = 2000


class Owner(Enum):
    """Each value is the confidence in a score that rests on it."""

    MARKED = 0.95  # "Ours".
    NAMED = 0.9  # It has a name that the paper introduces.
    PLACED = 0.7  # It is bold or last, and nobody else's.
    OTHER = 0.85  # A baseline.
    NOBODY = 0.0  # An ablation, an upper bound, or a row of which we cannot tell.

    @property
    def is_own(self) -> bool:
        return self not in (Owner.OTHER, Owner.NOBODY)


@dataclass(frozen=True, slots=True)
class System:
    name: str | None
    owner: Owner


@dataclass(frozen=True, slots=True)
class Entry:
    """A table's row, or its column where systems stand side by side."""

    headers: tuple[str, ...]
    bold: int  # How many of its scores are.


class Systems:
    """The names that a paper gives its own work, and those that it credits to others."""

    def __init__(self, title: str, prose: str, is_no_system: Callable[[str], bool]) -> None:
        self._prose = prose.lower()
        self._opening = f"{title} {prose[:_ABSTRACT_LENGTH]}"
        # Elsewhere, as in chemistry, a table's last row is just one more sample.
        self._has_benchmarks = bool(_BENCHMARKING.search(self._prose))
        head, colon, _ = title.partition(":")
        found = [head] if colon and len(head.split()) <= 3 else []
        for proposal in _PROPOSAL.findall(prose):
            found += ["".join(groups) for groups in _IN_PROPOSAL.findall(proposal)]
        found += _CLAIMED.findall(prose)
        found = [name for name in found if name[0].isupper() or looks_coined(name)]
        if not title.isupper():
            found += filter(looks_coined, re.findall(_COINED, title))
        self._names = [
            name
            for name in dict.fromkeys(found)
            if len(name) > 1 and not self._is_credited(name) and not is_no_system(name)
        ]
        self._title = f" {_words(title)} "

    @property
    def name(self) -> str | None:
        """What the paper calls its model, if its title or its abstract leaves no doubt."""
        coined = [name for name in self._names if looks_coined(name) and name in self._opening]
        is_clear = len(coined) == 1 or (coined and self._title.startswith(f" {_words(coined[0])} "))
        return coined[0] if is_clear else None

    def own_name_in(self, text: str) -> str | None:
        words = f" {_words(text)} "
        return next((name for name in self._names if f" {_words(name)} " in words), None)

    def of(self, entries: Sequence[Entry]) -> list[System]:
        """The system of each entry of one table."""
        names = _names(entries)
        owners: list[Owner | None] = []
        for above, entry in zip((None, *entries), entries, strict=False):
            if above and _continues(above, entry) and owners[-1] is not Owner.OTHER:
                owners.append(owners[-1] or self._stated_owner(entry))
            else:
                owners.append(self._stated_owner(entry))
        if self._has_benchmarks and (placed := _placed(entries, owners)) is not None:
            owners[placed] = Owner.PLACED
        # Where baselines are cited, a row without a citation may well be a variant of the paper's.
        is_citing = 2 * sum(map(_is_cited, entries)) > owners.count(None)
        unsure = Owner.NOBODY if is_citing else Owner.OTHER
        return [
            self._system(name, owner or unsure) for name, owner in zip(names, owners, strict=True)
        ]

    def _system(self, name: str, owner: Owner) -> System:
        if owner.is_own and not name[:1].isalnum():
            name = f"{self.name} {name}".strip() if self.name else ""
        return System(name or None, owner)

    def _stated_owner(self, entry: Entry) -> Owner | None:
        if not entry.headers:
            return None
        last, whole = without_marks(entry.headers[-1]), " ".join(entry.headers)
        if _NO_SYSTEM.search(last) or _ABLATED.search(_NUMBERING.sub("", last)):
            return Owner.NOBODY
        if _RERUN.search(last):
            return Owner.OTHER
        if OURS.search(last) or (OURS.search(whole) and not _RERUN.search(whole)):
            return Owner.MARKED
        if _is_cited(entry):
            return Owner.OTHER
        if self.own_name_in(whole) or (len(last) > 8 and f" {_words(last)} " in self._title):
            return Owner.NAMED
        is_other = CITATION.search(whole) or _TRIVIAL.search(whole) or _RERUN.search(whole)
        return Owner.OTHER if is_other or self._is_credited(_label(last)) else None

    def _is_credited(self, name: str) -> bool:
        """Whether the first use of a name, or most uses, are followed by a citation."""
        name = name.partition(" (")[0].lower()
        cited: list[bool] = []
        position = self._prose.find(name) if name else -1
        while position >= 0 and len(cited) < 20:
            end = position + len(name)
            if not self._prose[position - 1 : position].strip(" (\n"):
                after = self._prose[end : end + 80].removeprefix(")").removeprefix(" model")
                cited.append(bool(CITATION.match(after.lstrip())))
            position = self._prose.find(name, end)
        return any(cited[:1]) or 4 * sum(cited) > len(cited)


def _is_cited(entry: Entry) -> bool:
    """Only an entry's own header counts: readers may stretch that of a group too far."""
    return any(CITATION.search(header) for header in entry.headers[-1:])


def _placed(entries: Sequence[Entry], owners: Sequence[Owner | None]) -> int | None:
    """The entry that stands where authors put their own: in bold, or last."""
    free = [index for index, owner in enumerate(owners) if owner is None]
    if not free or len(entries) < 2:
        return None
    boldest = max(free, key=lambda index: (entries[index].bold, index))
    last = max(index for index, owner in enumerate(owners) if owner is not Owner.NOBODY)
    if Owner.MARKED in owners:
        return None
    if Owner.NAMED in owners:
        return boldest if boldest == last and entries[last].bold else None
    is_in_last_block = Owner.OTHER not in owners[boldest:]
    return boldest if is_in_last_block and (entries[boldest].bold or boldest == last) else None


def _continues(above: Entry, entry: Entry) -> bool:
    """Whether an entry such as "+ ELMo" or "Test" speaks of the system above it."""
    if not entry.headers or entry.headers[:-1] != above.headers[:-1]:
        return False
    last = entry.headers[-1]
    return not _is_cited(entry) and bool(
        _ADDED.match(last) or not splits_in_header(last)[1].strip()
    )


def _names(entries: Sequence[Entry]) -> list[str]:
    names, base = [], ""
    for above, entry in zip((None, *entries), entries, strict=False):
        *_, group, name = ["", "", *map(_label, entry.headers)]
        if re.fullmatch(r"\S+[A-Z]\S*", group) and not (group in name or ENSEMBLE.search(group)):
            name = f"{group} {name}".strip()  # The group is the system, and the rest its variant.
        if above and _continues(above, entry):
            name = f"{base} {name.removeprefix(group)}" if name else base
        else:
            base = name
        if name and ENSEMBLE.search(group) and not ENSEMBLE.search(name):
            name += " (ensemble)"
        names.append(" ".join(name.split()))
    return names


def _label(header: str) -> str:
    text = _NUMBERING.sub("", without_marks(header))
    if re.fullmatch(r"[A-Z][\w’' -]+(?: et al\.?| (?:and|&) [\w-]+),? ?\(?\d{4}[a-z]?\)?", text):
        return text  # Known only by its authors.
    text = _LEADING_SPLIT.sub("", text)
    name = " ".join(CITATION.sub(" ", text).split()) or text.strip("()[]")
    return _ONLY_OURS.sub("", name).strip(" ,:") if any(map(str.isalpha, name)) else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|\+(?!\s*\w)", text)).casefold()
