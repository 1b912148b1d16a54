"""Joining lines: which line-end hyphens are real, and where a URL goes on."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*-?")
_LAST_WORD = re.compile(r"[\w-]*$")
_FIRST_WORD = re.compile(r"[\w-]*")
_URL = re.compile(r"https?:|ftp:|www\.|\b\w+\.(?:com|org|edu|io|net)/|\b10\.\d{4,}/")
_URL_PIECE = re.compile(r"\w[/_#=?]|\w\.[a-z]|^[/.#?_~]\S")
_SUSPENDED = frozenset({"and", "or", "to", "and/or", "vs.", "versus"})  # "pre- and post-test"
# Words that more often begin or end a solid word than a hyphenated one.
_SOLID_START = re.compile(
    "any|back|con|counter|data|down|every|for|further|how|inter|more|not|off|out|over|per|pre|pro"
    "|some|sub|super|the|them|there|through|under|what|where|with|..?"
)
_SOLID_END = re.compile("able|age|ally|ance|ing|ity|less|lines?|ment|ness|out|ship|works?|..?")
# And the reverse.
_HYPHENATED_START = re.compile("cross|half|high|long|low|non|self|short|well")
_HYPHENATED_END = re.compile(
    "aware|based|dependent|derived|driven|free|induced|level|mediated|scale|specific|treated"
)


class Hyphenation:
    """Decides each line-end hyphen by how the same document spells the word elsewhere."""

    def __init__(self, lines: Iterable[str], *, typeset: bool) -> None:
        """`typeset` text breaks words freely; typed text breaks only at real hyphens."""
        self._typeset = typeset
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        unbroken = re.sub(r"(?<!\S)\S+-\n\S+", " ", "\n".join(lines)).lower()
        for word, count in Counter(_WORD.findall(unbroken)).items():
            parts = word.strip("-").split("-")
            for part in parts:
                self._words[part] += count
            for pair in pairwise(parts):
                self._pairs[pair] += count

    def join(self, lines: Iterable[str]) -> str:
        return "".join(self.pieces(lines))

    def pieces(self, lines: Iterable[str]) -> list[str]:
        """Each line with the ending that leads into the next, ready to be concatenated."""
        pieces: list[str] = []
        tail = ""
        for line in lines:
            if pieces:
                pieces[-1] = self._ending(pieces[-1], tail, line.partition(" ")[0])
                tail = "" if pieces[-1].endswith(" ") else tail
            pieces.append(line)
            tail = (tail + line).rpartition(" ")[2][-200:]
        return pieces

    def _ending(self, line: str, last: str, first: str) -> str:
        if _URL.search(last):
            return line if _url_goes_on(last, first) else line + " "
        if len(last) < 2 or last[-1] not in "-–—/" or first in _SUSPENDED:
            return line + " "
        if last[-1] == "-" and self._is_soft(last[:-1], first):
            return line[:-1]
        return line

    def _is_soft(self, last: str, first: str) -> bool:
        before = _LAST_WORD.findall(last)[0]
        after = _FIRST_WORD.findall(first)[0].rstrip("-")
        head, rest = before.rpartition("-")[2], after.partition("-")[0]
        if not (head.isalpha() and rest[:1].isalpha()):
            return False
        left, right = head.lower(), rest.lower()
        solid, hyphenated = self._words[left + right], self._pairs[left, right]
        if solid or hyphenated or not self._typeset:
            return solid > hyphenated
        if len(head) == 1 or head[-1].isupper() != rest[0].isupper():
            return False
        if _HYPHENATED_END.fullmatch(right):
            return False
        if not (self._words[right] and (self._words[left] or _HYPHENATED_START.fullmatch(left))):
            return True
        in_compound = "-" in before + after
        return not in_compound and bool(_SOLID_START.fullmatch(left) or _SOLID_END.fullmatch(right))


def splits_url(line: str, next_line: str) -> bool:
    """Whether the next line plainly opens with the rest of this one's last word, a URL."""
    last, first = line.rpartition(" ")[2], next_line.partition(" ")[0]
    return bool(_URL.search(last) and _URL_PIECE.search(first)) and _url_goes_on(last, first)


def _url_goes_on(last: str, first: str) -> bool:
    if _URL.match(first) and first.startswith(("http", "ftp")):
        return False
    if last.endswith(("-", "_", ":", "//", "=", "~", "www.")):
        return True
    if last.endswith("/"):
        return not (first.islower() and first.isalpha() and len(first) < 5) and first[:1] != "("
    if last.endswith("."):
        return first[:1].islower() or bool(_URL_PIECE.search(first))
    return last[-1] not in ",;)" and bool(_URL_PIECE.search(first))
