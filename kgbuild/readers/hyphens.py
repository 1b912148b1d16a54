"""Joining lines: which line-end hyphens are real, and where a URL goes on."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*-?")
_LAST_WORD = re.compile(r"[\w-]*$")
_FIRST_WORD = re.compile(r"[\w-]*")
_URL = re.compile(r"https?:|ftp:|www\.|\b\w+\.(?:com|org|edu|io|net)/|\b10\.\d{4,}/")
_URL_PIECE = re.compile(r"\w[/_#=?]|\w\.[a-z]|^[/.#?_~]\S")
_SUSPENDED = frozenset({"and", "or", "to", "and/or", "vs.", "versus"})  # "pre- and post-test"
# Words that more often begin or end a solid word than a hyphenated one.
_SOLID_STARTS = frozenset(
    [
        "any",
        "back",
        "be",
        "con",
        "counter",
        "data",
        "down",
        "every",
        "for",
        "further",
        "how",
        "in",
        "inter",
        "more",
        "no",
        "not",
        "off",
        "on",
        "out",
        "over",
        "per",
        "pre",
        "pro",
        "re",
        "some",
        "sub",
        "super",
        "the",
        "them",
        "there",
        "through",
        "to",
        "under",
        "up",
        "what",
        "where",
        "with",
    ]
)
_SOLID_ENDS = frozenset(
    [
        "able",
        "age",
        "ally",
        "ance",
        "ing",
        "ity",
        "ization",
        "less",
        "line",
        "lines",
        "ment",
        "ness",
        "or",
        "out",
        "ship",
        "work",
        "works",
    ]
)
_HYPHENATED_STARTS = frozenset(
    ["cross", "half", "high", "long", "low", "non", "self", "short", "well"]
)
_HYPHENATED_ENDS = frozenset(
    [
        "aware",
        "based",
        "dependent",
        "derived",
        "driven",
        "free",
        "induced",
        "level",
        "like",
        "mediated",
        "related",
        "scale",
        "specific",
        "term",
        "treated",
    ]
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
            for pair in zip(parts, parts[1:], strict=False):
                self._pairs[pair[0], pair[1]] += count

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
        if right in _HYPHENATED_ENDS or (left in _HYPHENATED_STARTS and self._words[right]):
            return False
        if not (self._words[left] and self._words[right]):
            return True
        in_compound = "-" in before + after
        return not in_compound and (
            left in _SOLID_STARTS or right in _SOLID_ENDS or min(len(left), len(right)) < 3
        )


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
