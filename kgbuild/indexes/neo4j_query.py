"""Read-only Cypher on the user's Neo4j server."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import neo4j
from neo4j.exceptions import ClientError
from neo4j.graph import Entity, Node, Path, Relationship

from kgbuild.indexes import cypher_text
from kgbuild.indexes.errors import QueryError
from kgbuild.indexes.neo4j_session import BOOKKEEPING, neo4j_session
from kgbuild.indexes.rows import (
    Parameters,
    Rows,
    at_most,
    plain_node,
    plain_number,
    plain_path,
    plain_relationship,
)

_FAULTS_OF_A_QUERY = ("Statement", "Procedure")


def query_neo4j(text: str, parameters: Parameters | None = None, limit: int | None = None) -> Rows:
    """Answer from the server as it stands, and fail if there are more than `limit` rows."""
    values = cypher_text.prepare(text, parameters)

    def read(transaction: neo4j.ManagedTransaction) -> Rows:
        _check_plan(transaction, text, values)
        result = transaction.run(text, values)
        return Rows(result.keys(), (map(_plain, record) for record in at_most(limit, result)))

    with neo4j_session(neo4j.READ_ACCESS) as session:
        try:
            return session.execute_read(read)
        except ClientError as error:
            if error.code.split(".")[2] not in _FAULTS_OF_A_QUERY:
                raise
            raise QueryError(f"Cypher: {_in_users_lines(error.message)}") from None


def _check_plan(transaction: neo4j.ManagedTransaction, text: str, values: dict[str, Any]) -> None:
    """Ask the server what the query would do: a read transaction alone still allows LOAD CSV."""
    summary = transaction.run(f"EXPLAIN\n{text}", values).consume()
    operators = set(_operators(summary.plan or {}))
    if "LoadCSV" in operators:
        raise QueryError(cypher_text.NO_LOAD_CSV)
    if summary.query_type != "r" or "TerminateTransactions" in operators:
        raise QueryError(cypher_text.READ_ONLY)


def _operators(plan: Mapping[str, Any]) -> Iterator[str]:
    yield plan.get("operatorType", "").partition("@")[0]
    for child in plan.get("children", ()):
        yield from _operators(child)


def _in_users_lines(message: str) -> str:
    """Positions come from the check of the plan, which has EXPLAIN on a line before the query."""
    return re.sub(
        r"\(line (\d+), column (\d+) \(offset: \d+\)\)",
        lambda position: f"at line {int(position[1]) - 1}, column {position[2]}",
        message,
    )


def _plain(value: object) -> Any:
    match value:
        case None | str() | int():
            return value
        case float():
            return plain_number(value)
        case Node():
            return plain_node(value.labels, _properties(value))
        case Relationship():
            return plain_relationship(value.type, _properties(value))
        case Path():
            return plain_path(map(_plain, value.nodes), map(_plain, value.relationships))
        case list():
            return [_plain(item) for item in value]
        case dict():
            return _properties(value)
        case _:  # Dates, durations and points.
            return str(value)


def _properties(holder: Entity | dict[str, Any]) -> dict[str, Any]:
    return {key: _plain(value) for key, value in holder.items() if not key.startswith(BOOKKEEPING)}
