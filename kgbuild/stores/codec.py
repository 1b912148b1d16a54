"""Frozen dataclasses as JSON."""

import zlib
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, kind: object) -> None:
        self._kind = kind

    def dump(self, value: T) -> bytes:
        return _adapter(self._kind).dump_json(value)

    def load(self, content: bytes) -> T:
        value: T = _adapter(self._kind).validate_json(content)
        return value

    def compress(self, value: T) -> bytes:
        return zlib.compress(self.dump(value), level=3)

    def decompress(self, content: bytes) -> T:
        return self.load(zlib.decompress(content))


@cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    # Deferred, as an ingest of unchanged files decodes nothing.
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
