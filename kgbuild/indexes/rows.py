"""Answers as plain values, the same from every store and fit for JSON."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from kgbuild.indexes.errors import TooManyRowsError

T = TypeVar("T")
Parameters = Mapping[str, Any]


class Rows(list[dict[str, Any]]):
    """A list of rows that knows its columns even when it is empty."""

    def __init__(self, columns: Sequence[str], values: Iterable[Iterable[Any]]) -> None:
        super().__init__(dict(zip(columns, row, strict=True)) for row in values)
        self.columns = tuple(columns)


def at_most(limit: int | None, items: Iterable[T]) -> list[T]:
    """Take all the items or fail, because an answer that was cut short looks complete."""
    taken = list(islice(items, None if limit is None else limit + 1))
    if limit is not None and len(taken) > limit:
        raise TooManyRowsError(
            f"The answer has more than {limit:,} rows. Narrow the query, or add a LIMIT."
        )
    return taken


def plain_number(number: float) -> float | str:
    """JSON has no infinity and no NaN, so these become text."""
    return number if math.isfinite(number) else str(number)


def plain_node(labels: Iterable[str], properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"labels": sorted(labels), "properties": dict(sorted(properties.items()))}


def plain_relationship(kind: str, properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": kind, "properties": dict(sorted(properties.items()))}


def plain_path(nodes: Iterable[Any], relationships: Iterable[Any]) -> dict[str, Any]:
    return {"nodes": list(nodes), "relationships": list(relationships)}
