"""Abbreviations that a paper defines, as in "neural machine translation (NMT)".

A short form is accepted when its letters occur in order in the words before it, the first at the
start of a word (Schwartz and Hearst, 2003).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.linking.names import name_key, single_spaced, word_set

_SHORT = r"[^\W_][\w\-+/]{0,10}[^\W_]"
_SHORT_IN_BRACKETS = re.compile(rf"\(\s*({_SHORT})\s*[),;]")
_LONG_IN_BRACKETS = re.compile(r"(?<=\w) \(([^\W\d_][\w\- ]{6,80})\)")
_SHORT_AT_END = re.compile(rf"(?<!\S){_SHORT}$")
_CLAUSE_END = re.compile(r"[()\[\];:.,“”\"]")
_FUNCTION_WORDS = word_set("a an and as at by for from in is of on or the to we with")
_LOOK_BACK = 150


@dataclass(frozen=True, slots=True)
class Definition:
    short: str
    long: str


def find_definitions(text: str) -> Iterator[Definition]:
    """Every definition in a text, with either form in the brackets."""
    for match in _SHORT_IN_BRACKETS.finditer(text):
        before = _CLAUSE_END.split(text[max(0, match.start() - _LOOK_BACK) : match.start()])[-1]
        if long := _long_form(match[1], single_spaced(before)):
            yield Definition(_singular(match[1]), long)
    for match in _LONG_IN_BRACKETS.finditer(text):
        short = _SHORT_AT_END.search(text, max(0, match.start() - 12), match.start())
        if short and _long_form(short[0], match[1]) == match[1]:
            yield Definition(_singular(short[0]), match[1])


def _singular(short: str) -> str:
    return short[:-1] if short[-1] == "s" and short[-2].isupper() else short


def _long_form(short: str, before: str) -> str | None:
    """The end of `before` that `short` abbreviates."""
    if sum(letter.isupper() for letter in short) < 2:
        return None
    letters = [letter for letter in _singular(short).lower() if letter.isalnum()]
    start = _start_by_initials(letters, before)
    if start is None:
        start = _start_by_letters(letters, before)
        # "Labeled and unlabeled attachment scores (LAS, UAS)" defines neither.
        if start is None or not {"and", "or"}.isdisjoint(before[start:].split()):
            return None
    long = before[before.rfind(" ", 0, start) + 1 :]
    words = long.split()
    if words[0].lower() in _FUNCTION_WORDS or words[-1].lower() in _FUNCTION_WORDS:
        return None
    if len(words) > len(letters) + 2 or name_key(short) in map(name_key, [long, *words]):
        return None
    return long


def _start_by_initials(letters: list[str], text: str) -> int | None:
    """Tried first, or "attention over attention (AOA)" could stop at the wrong word."""
    words = list(re.finditer(r"[^\W_]+", text))
    for candidates in (words, [word for word in words if word[0].lower() not in _FUNCTION_WORDS]):
        last = candidates[-len(letters) :]
        if [word[0][0].lower() for word in last] == letters:
            return last[0].start()
    return None


def _start_by_letters(letters: list[str], text: str) -> int | None:
    position = len(text)
    for index in reversed(range(len(letters))):
        position -= 1
        while position >= 0 and (
            text[position].lower() != letters[index]
            or (index == 0 and text[:position][-1:].isalnum())
        ):
            position -= 1
        if position < 0:
            return None
    return position
