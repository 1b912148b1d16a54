"""IDs from content alone.

A fact's fingerprint says which fact of a paper it is; corrections are stored under it. Its ID is
the fingerprint and a digest of the paper's ID. Stored corrections depend on every byte hashed here.
"""

import re
import unicodedata
from base64 import b32encode
from collections import Counter
from hashlib import blake2b

_FINGERPRINT_LENGTH = 9  # A letter for the kind, and 40 bits.
_LAYOUT = re.compile(r"[\s\-‐‑\u00ad]+")


def _digest(length: int, *parts: object) -> str:
    content = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return b32encode(blake2b(content, digest_size=10).digest()).decode().lower()[:length]


def without_layout(text: str) -> str:
    """The text without what differs between two readings of it: case, spaces and hyphens."""
    return _LAYOUT.sub("", unicodedata.normalize("NFKC", text).casefold())


def entity_id(key: str) -> str:
    return "e" + _digest(14, key)


def fingerprint_of(fact_id: str) -> str:
    return fact_id[:_FINGERPRINT_LENGTH]


class Identifiers:
    """Mints the IDs of one paper's terms and facts."""

    def __init__(self, paper_id: str) -> None:
        self._paper = _digest(6, paper_id)
        self._minted: Counter[str] = Counter()

    def of(self, prefix: str, *content: object) -> str:
        """The same ID for the same content."""
        return prefix + _digest(_FINGERPRINT_LENGTH - 1, *content) + self._paper

    def fresh(self, prefix: str, *content: object) -> str:
        """Like `of`, but a repeat of the content is counted, and so gets another ID."""
        first = self.of(prefix, *content)
        repeats = self._minted[first]
        self._minted[first] += 1
        return self.of(prefix, *content, repeats) if repeats else first
