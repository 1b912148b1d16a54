"""Paraphrases: two entities of one kind that are probably one thing, but stay two nodes."""

import re
from functools import lru_cache

from kgbuild.linking.names import core_words, joined, word_set

_FILLERS = word_set("an the of for in on and automatic automated automatically based")
_SYNONYMS = {
    "categorization": "classification",
    "document": "text",
    "textual": "text",
    "mechanism": "",
    "function": "",
    "model": "",
    "net": "network",
}
_ENDING = re.compile(r"(?<=\w{4})(?:ications?|ations?|ions?|ional|ing|ier|er|or|ed|y|e)$")
_SHORTEST_ACRONYM = 4  # Shorter ones have too many meanings.


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


@lru_cache(maxsize=4096)
def _forms(label: str) -> tuple[str, str]:
    """A label's stems in sort order, and its initials if it could have an acronym."""
    words = [word for word in core_words(label) if word not in _FILLERS]
    meant = [_SYNONYMS.get(word, word) for word in words]
    stems = [_stem(word) for word in meant if word]
    # Order carries meaning in "English to German", and between the numbers of "ResNet 2 50".
    is_ordered = "to" in words or any(len(word) < 3 or not word.isalpha() for word in words)
    is_ordered |= bool(re.search(r"[A-Z]\w*\s*[-–/→]\s*[A-Z]", label)) and len(words) <= 3
    has_acronym = len(words) >= _SHORTEST_ACRONYM and all(map(str.isalpha, words))
    initials = "".join(word[0] for word in words) if has_acronym else ""
    return joined(stems if is_ordered else sorted(stems)), initials


def blocking_tokens(label: str) -> tuple[str, ...]:
    """Strings of which any close match of this label has at least one."""
    return tuple(form for form in _forms(label) if form)


def is_close_match(first: str, second: str) -> bool:
    """Whether two labels differ only in order, endings or filler, or as name and acronym.

    >>> is_close_match("relation extraction", "extracting relations")
    True
    >>> is_close_match("ROUGE-1", "ROUGE-2")
    False
    """
    if _forms(first)[0] == _forms(second)[0] != "":
        return True
    return any(
        short.isupper() and _forms(short)[0] == _forms(long)[1] != ""
        for short, long in ((first, second), (second, first))
    )
