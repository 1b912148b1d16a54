"""Rules that complete the mention tagger, whose training data labels few data sets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kgbuild.paper import Span
from kgbuild.record import EntityKind, Mention

# What a name goes on with: "CIFAR" of "CIFAR-10" and "SQuAD" of "SQuAD 2.0" are other names.
_COMPOUND = r"[-‐–](?!(?:based|like|style|only|related|specific|type)\b)[^\W_]+"
_REST = re.compile(rf"(?:{_COMPOUND}|\.\d+|\++(?!\w))*")
_VERSION = re.compile(r" (?:[vV]\d(?:\.\d)?|[1-9]\.\d|(?:19|20)\d\d)(?![\w%]|[.,]\d| ?%)")
_START = re.compile(r"(?:[^\W_]+[-‐])+$")
_NAME_WORD = r"[A-Z][\w+]*(?:[-‐–.][^\W_]+)*"
_BEFORE_DATASET = re.compile(
    rf"\b(?:[Tt]he|on|and|of) ({_NAME_WORD}(?:(?: | ?/ ?)(?:{_NAME_WORD}|v?\d[\d.]*)){{0,4}}"
    r"|[a-z]+[A-Z]\w*) (?:[Dd]ata ?[Ss]et|[Cc]orpus|[Bb]enchmark)\b"
)
_NATIONAL = re.compile(r"[A-Z][a-z]+(?:ish|ese|an|ch|ic)")  # "The German corpus" has no name.
_RULE_CONFIDENCE = 0.6


def completed(
    text: str, sentences: Sequence[Span], tagged: Sequence[Mention]
) -> tuple[Mention, ...]:
    """The tagged names made whole, and every use of a name that the paper calls a data set."""
    whole = [_whole_name(text, mention) for mention in tagged]
    datasets = _dataset_mentions(text, sentences, _dataset_names(text, sentences, whole))
    found = [*(_whole_name(text, mention) for mention in datasets), *whole]
    # The sort is stable, so a rule wins over the tagger on the same span.
    found.sort(key=lambda mention: (mention.span.start, -mention.span.end))
    return tuple(_without_overlaps(found))


def _dataset_names(text: str, sentences: Sequence[Span], tagged: Sequence[Mention]) -> set[str]:
    called = Counter(
        match[1]
        for sentence in sentences
        for match in _BEFORE_DATASET.finditer(sentence.of(text))
        if len(match[1]) > 2 and not _NATIONAL.fullmatch(match[1])
    )
    # "The NER data set" is named after a problem, and "CNN" is mostly a method.
    otherwise = Counter(m.span.of(text) for m in tagged if m.kind is not EntityKind.DATASET)
    return {
        name
        for name, count in called.items()
        if not (len(name) == 3 and otherwise[name] > 3 * count)
    }


def _dataset_mentions(text: str, sentences: Sequence[Span], names: set[str]) -> Iterator[Mention]:
    if not names:
        return
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    for sentence in sentences:
        for match in pattern.finditer(text, sentence.start, sentence.end):
            yield Mention(
                span=Span(*match.span()), kind=EntityKind.DATASET, confidence=_RULE_CONFIDENCE
            )


def _whole_name(text: str, mention: Mention) -> Mention:
    start, end = mention.span.start, mention.span.end
    if before := _START.search(text, max(0, start - 30), start):
        start = before.start()
    if rest := _REST.match(text, end):
        end = rest.end()
    if mention.kind is EntityKind.DATASET and (version := _VERSION.match(text, end)):
        end = version.end()
    return replace(mention, span=Span(start, end))


def _without_overlaps(mentions: Iterable[Mention]) -> Iterator[Mention]:
    end = 0
    for mention in mentions:
        if mention.span.start >= end:
            end = mention.span.end
            yield mention
