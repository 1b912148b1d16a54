"""Words as spans of a text, and their token IDs."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from tokenizers import Tokenizer

from kgbuild.neural.pretrained import Pretrained
from kgbuild.paper import Span

_WORD = re.compile(r"\w+(?:[.,]\d+)*|\S")
_MOST_TOKENS_A_WORD = 8
MOST_TOKENS = 320  # Of one window, which leaves an encoder room for a preface.


def split_words(text: str, within: Span) -> list[Span]:
    """Names, numbers and single marks, so that a span can end before any punctuation."""
    return [Span(*word.span()) for word in _WORD.finditer(text, within.start, within.end)]


def spell_as_printed(text: str, words: Sequence[Span]) -> list[str]:
    """Each word with the space before it. The encoders know no superscripts, so those go."""
    return [
        " " * (word.start == 0 or text[word.start - 1].isspace())
        + unicodedata.normalize("NFKC", word.of(text))
        for word in words
    ]


def covering(words: Sequence[Span], span: Span) -> tuple[int, int] | None:
    """The first and last of the words that the span overlaps."""
    inside = [index for index, word in enumerate(words) if word.overlaps(span)]
    return (inside[0], inside[-1]) if inside else None


@dataclass(frozen=True, slots=True)
class Tokens:
    ids: list[int]
    word_starts: list[int]  # The position of each word's first token.


class WordTokenizer:
    def __init__(self, base: Pretrained) -> None:
        self._tokenizer = Tokenizer.from_file(str(base.tokenizer_file()))
        self._tokenizer.no_padding()
        pair = self._tokenizer.encode("", "").ids
        self._opening, self._separator, self._closing = pair[:1], pair[1:-1], pair[-1:]
        self._ids = lru_cache(maxsize=100_000)(self._word_ids)

    def _word_ids(self, word: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        return ids[:_MOST_TOKENS_A_WORD] or self._closing

    def encode(self, words: Sequence[str], preface: Iterable[str] = ()) -> Tokens:
        """One window of words, after an optional first segment such as a heading."""
        lead = [token for word in preface for token in self._ids(word)][:32]
        ids = self._opening + (lead + self._separator if lead else [])
        starts = []
        for word in words:
            starts.append(len(ids))
            ids += self._ids(word)
        return Tokens(ids + self._closing, starts)

    def windows(self, words: Sequence[str], most_tokens: int = MOST_TOKENS) -> list[slice]:
        """Consecutive runs of words that each fit, cut after a comma or the like where one is."""
        ends = list(accumulate(len(self._ids(word)) for word in words))
        windows, start, used = [], 0, 0
        for index, end in enumerate(ends):
            if end - used > most_tokens:
                latter_half = range(index, (start + index) // 2, -1)
                cut = next((i for i in latter_half if words[i - 1].strip() in ",;:."), index)
                windows.append(slice(start, cut))
                start, used = cut, ends[cut - 1]
        return [*windows, slice(start, len(words))] if words else []
