"""What a query's worker process runs: `open_index`, and then, against the clock, `answer`.

A `KgbuildError` is returned, since only then does it reach the parent with its type.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from kgbuild.errors import KgbuildError
from kgbuild.graph import Graph
from kgbuild.indexes.errors import QueryError
from kgbuild.indexes.rdf import RdfIndex
from kgbuild.indexes.rows import Parameters
from kgbuild.indexes.sparql_results import Serialized
from kgbuild.server.settings import Limits, megabytes
from kgbuild.tabular import to_csv

if TYPE_CHECKING:
    from kgbuild.indexes.embedded import EmbeddedIndex

Language = Literal["sparql", "cypher"]

# Kept between the two calls, so that no change to the graph brings an update under the clock.
_snapshot = ExitStack()
_index: "RdfIndex | EmbeddedIndex"


@dataclass(frozen=True, slots=True)
class ProtocolQuestion:
    text: str
    accept: list[str]


@dataclass(frozen=True, slots=True)
class RowsQuestion:
    text: str
    parameters: Parameters
    format: Literal["json", "csv"]


Question = ProtocolQuestion | RowsQuestion


def open_index(graph: Graph, language: Language) -> None:
    global _index
    _snapshot.close()
    catalog = _snapshot.enter_context(graph.catalog())
    if language == "cypher":
        from kgbuild.indexes.embedded import EmbeddedIndex

        _index = EmbeddedIndex(catalog)
    else:
        _index = RdfIndex(catalog)
    _index.update()


def answer(question: Question, limits: Limits) -> Serialized | KgbuildError:
    try:
        with _snapshot, _memory_limit(limits.query_memory_bytes):
            serialized = _serialize(question, limits.answer_rows)
    except KgbuildError as error:
        return error
    except UnicodeError:
        return QueryError("The query holds text that is not valid Unicode.")
    if len(serialized.body) > limits.answer_bytes:
        most = megabytes(limits.answer_bytes)
        return QueryError(f"The answer has more than {most}. Narrow the query, or add a LIMIT.")
    return serialized


def _serialize(question: Question, limit: int) -> Serialized:
    if isinstance(question, ProtocolQuestion):
        assert isinstance(_index, RdfIndex)
        return _index.serialize(question.text, question.accept, limit)
    rows = _index.query(question.text, question.parameters, limit)
    if question.format == "csv":
        table = to_csv(rows.columns, (list(row.values()) for row in rows))
        return Serialized("text/csv", table.encode())
    document = json.dumps({"columns": rows.columns, "rows": rows})
    return Serialized("application/json", document.encode())


@contextmanager
def _memory_limit(size: int) -> Iterator[None]:
    """Sorting a cross product fills the memory before the time is up. Java caps its own heap."""
    with ExitStack() as stack:
        if sys.platform == "linux" and isinstance(_index, RdfIndex):
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY or soft > size:
                resource.setrlimit(resource.RLIMIT_DATA, (size, hard))
                stack.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))
        yield
