"""What both Cypher stores agree on about a query."""

import re
from typing import Any

from kgbuild.indexes.errors import QueryError, check_unicode
from kgbuild.indexes.rows import Parameters

READ_ONLY = "This query is refused: queries are read-only. Use `kgbuild review` for changes."
NO_LOAD_CSV = "LOAD CSV is refused: a query reads this graph, never a file or the network."

_NULL_TEST = re.compile(r"\bcoalesce\((?:[^()]|\([^()]*\))*+|\$\w+\s+IS\s+NULL", re.IGNORECASE)


def prepare(query: str, parameters: Parameters | None) -> dict[str, Any]:
    """Return the values to send. A parameter that the query tests for null need not be given."""
    check_unicode(query, parameters)
    if not query.strip():
        raise QueryError("The query is empty.")
    values = dict.fromkeys(re.findall(r"\$(\w+)", " ".join(_NULL_TEST.findall(query))))
    for name, value in (parameters or {}).items():
        if not _is_cypher_value(value):
            raise QueryError(f"${name} must be a JSON value, with integers of at most 64 bits.")
        values[name] = value
    return values


def _is_cypher_value(value: object) -> bool:
    match value:
        case int():
            return value.bit_length() < 64
        case list() | tuple():
            return all(map(_is_cypher_value, value))
        case dict():
            return all(map(_is_cypher_value, value.values()))
        case _:
            return isinstance(value, str | float | None)
