"""Text as the catalog searches it: blind to case, accents and punctuation."""

import json
import re
import unicodedata
from collections.abc import Collection
from typing import Self

from kgbuild.errors import KgbuildError

_MOST_WORDS = 100


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text).casefold()
    letters = "".join(character for character in decomposed if not unicodedata.combining(character))
    return " ".join(re.findall(r"[^\W_]+", letters))


def whole_words(text: str) -> str:
    """Singular words with a space at either end, so that a substring match takes whole words."""
    words = (re.sub(r"(?<=\w\w)ies$", "y", word) for word in fold(text).split())
    return f" {' '.join(word.removesuffix('s') if len(word) > 3 else word for word in words)} "


class Filter:
    """A WHERE clause and its parameters. A condition whose value is None is left out."""

    def __init__(self) -> None:
        self._conditions: list[str] = []
        self.parameters: list[object] = []

    def __str__(self) -> str:
        return f"WHERE {' AND '.join(self._conditions)}" if self._conditions else ""

    def add(self, condition: str, value: object) -> Self:
        if value is not None:
            self._conditions.append(condition)
            self.parameters.append(value)
        return self

    def among(self, column: str, values: Collection[str] | None) -> Self:
        listed = None if values is None else json.dumps(list(values))
        return self.add(f"{column} IN (SELECT value FROM json_each(?))", listed)

    def containing(self, column: str, text: str) -> Self:
        """Each word of `text` is somewhere in a column that holds folded text."""
        return self._each(column, text, fold(text).split())

    def containing_words(self, column: str, text: str) -> Self:
        """Each word of `text` is a word of a column that holds `whole_words`."""
        return self._each(column, text, [f" {word} " for word in whole_words(text).split()])

    def _each(self, column: str, text: str, parts: list[str]) -> Self:
        if len(parts) > _MOST_WORDS:
            raise KgbuildError(f"A search may have at most {_MOST_WORDS} words.")
        # Text of signs alone, such as "%", must match nothing rather than everything.
        for part in parts or text.split()[:1]:
            self.add(f"instr({column}, ?)", part)
        return self
