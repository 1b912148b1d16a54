"""Which reader a file is for, and the checks that come before any reading."""

import math
import re
from pathlib import PurePath
from typing import Literal

from kgbuild.readers.errors import DOWNLOAD_AGAIN, SPLIT, ContentError, UnreadableError, naming
from kgbuild.readers.limits import MAX_BYTES, MAX_TEXT_BYTES, MEGABYTE

Format = Literal["jats", "tei", "pdf", "markdown", "text"]

_XML_SUFFIXES = frozenset({".xml", ".nxml", ".tei"})
_BY_SUFFIX: dict[str, Format] = {
    ".pdf": "pdf",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}
SUFFIXES = _XML_SUFFIXES.union(_BY_SUFFIX)

_BY_ROOT: dict[bytes, Format] = {b"article": "jats", b"pmc-articleset": "jats", b"TEI": "tei"}
_ROOT = re.compile(rb"<!--.*?(?:-->|$)|<(?:[\w.-]+:)?([A-Za-z_][\w.-]{0,60})", re.S)
_WEB_PAGE = re.compile(rb"\W*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|script)", re.I)
_RENAME = "give it the extension of its real format"
_HEAD_BYTES = 65536
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def check_size(name: str, size: int) -> None:
    """Refuse a file by its size alone, so that it need not be loaded."""
    limit = MAX_BYTES if PurePath(name).suffix.lower() == ".pdf" else MAX_TEXT_BYTES
    if size > limit:
        raise UnreadableError(name, f"the file is over the limit of {limit // MEGABYTE} MB", SPLIT)


def format_of(name: str, content: bytes) -> Format:
    """By the extension, and for XML by the root element; raises `UnreadableError`."""
    check_size(name, len(content))
    with naming(name):
        return _format_of(PurePath(name).suffix.lower(), content)


def decode(content: bytes) -> str:
    import charset_normalizer

    readings = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf
    )
    if not readings or 4 * str(readings[0]).count("\0") > len(content):
        raise ContentError("the file is not text in a known encoding", "save it as UTF-8")
    # The library's own ranking goes by language, and may prefer "5 Â°C" to valid UTF-8.
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))


def _format_of(suffix: str, content: bytes) -> Format:
    if suffix not in SUFFIXES:
        known = ", ".join(sorted(SUFFIXES))
        raise ContentError("files of this type are not read", f"convert it to one of {known}")
    if not content or content.isspace():
        raise ContentError("the file is empty", DOWNLOAD_AGAIN)
    head = content[:_HEAD_BYTES].replace(b"\0", b"")  # So that UTF-16 reads like ASCII.
    if _WEB_PAGE.match(head[:1024]):
        raise ContentError(
            "the file is an HTML page, perhaps a login or error page",
            "download the paper itself",
        )
    if suffix == ".pdf" and b"%PDF-" not in head[:1024]:
        raise ContentError("the file is not a PDF", _RENAME)
    if suffix != ".pdf" and head.startswith(b"%PDF-"):
        raise ContentError("the file is a PDF", _RENAME)
    return _xml_format(head) if suffix in _XML_SUFFIXES else _BY_SUFFIX[suffix]


def _xml_format(head: bytes) -> Format:
    root = next((match[1] for match in _ROOT.finditer(head) if match[1]), None)
    if root is None:
        raise ContentError("the file is not XML", _RENAME)
    if root not in _BY_ROOT:
        raise ContentError(
            f"the XML is neither JATS nor TEI (its root is <{root.decode()}>)",
            "use the paper's PDF or its JATS full text",
        )
    return _BY_ROOT[root]
