"""Readers turn the bytes of one file into a Paper."""

from pathlib import PurePath
from typing import Literal

from kgbuild.paper import Paper
from kgbuild.readers.errors import MAX_BYTES, ContentError, UnreadableError

__all__ = [
    "MAX_BYTES",
    "READER_VERSION",
    "SUFFIXES",
    "Format",
    "UnreadableError",
    "check_size",
    "format_of",
    "read_paper",
]

Format = Literal["jats", "tei", "pdf", "markdown", "text"]

READER_VERSION = "1"
_FORMATS: dict[str, Format] = {".pdf": "pdf", ".md": "markdown", ".txt": "text"}
SUFFIXES = frozenset(_FORMATS)


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(name, "the file is over the limit of 256 MB", "split it into parts")


def format_of(name: str, content: bytes) -> Format:
    return _FORMATS[PurePath(name).suffix.lower()]


def read_paper(name: str, content: bytes) -> Paper:
    from kgbuild.readers.pdf import read_pdf
    from kgbuild.readers.text import read_text

    try:
        if format_of(name, content) == "pdf":
            return read_pdf(content)
        return read_text(content.decode())
    except ContentError as error:
        raise UnreadableError(name, error.cause, error.remedy) from error
