"""SPARQL answers as plain rows, or in the media types of the SPARQL Protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, TypeVar

import pyoxigraph
from pyoxigraph import (
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
)

from kgbuild.indexes.errors import NotAcceptableError
from kgbuild.indexes.rows import Rows, at_most, plain_number
from kgbuild.mapping.names import NAMESPACES

Answer = QuerySolutions | QueryBoolean | QueryTriples
Format = TypeVar("Format")

# The first of each is the default.
_TABLE_FORMATS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
_GRAPH_FORMATS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
}


@dataclass(frozen=True, slots=True)
class Serialized:
    media_type: str
    body: bytes


def rows(answer: Answer, limit: int | None) -> Rows:
    if isinstance(answer, QueryBoolean):
        return Rows(["boolean"], [[bool(answer)]])
    if isinstance(answer, QueryTriples):
        columns = ["subject", "predicate", "object"]
        return Rows(columns, (map(_plain, triple) for triple in at_most(limit, answer)))
    columns = [variable.value for variable in answer.variables]
    return Rows(columns, (map(_plain, solution) for solution in at_most(limit, answer)))


def serialize(
    answer: Answer, accept: Sequence[str], limit: int | None, prefixes: dict[str, str]
) -> Serialized:
    if isinstance(answer, QueryTriples):
        media_type, graph_format = _negotiate(accept, _GRAPH_FORMATS)
        body = pyoxigraph.serialize(at_most(limit, answer), format=graph_format, prefixes=prefixes)
    else:
        media_type, table_format = _negotiate(accept, _TABLE_FORMATS)
        table = _counted(answer, limit) if isinstance(answer, QuerySolutions) else answer
        body = table.serialize(format=table_format)
    return Serialized(media_type, body or b"")


def _negotiate(accept: Sequence[str], formats: Mapping[str, Format]) -> tuple[str, Format]:
    for wanted in accept:
        for media_type, chosen in formats.items():
            if fnmatchcase(media_type, wanted.lower()):
                return media_type, chosen
    raise NotAcceptableError(f"This kind of query is answered as {', '.join(formats)}.")


def _counted(solutions: QuerySolutions, limit: int | None) -> QuerySolutions | QueryBoolean:
    """Counting uses solutions up, and Oxigraph makes new ones only by parsing. TSV is lossless."""
    lines = [solutions.variables, *at_most(limit, solutions)]
    tsv = "".join("\t".join("" if t is None else str(t) for t in line) + "\n" for line in lines)
    return pyoxigraph.parse_query_results(tsv, QueryResultsFormat.TSV)


def _plain(term: object) -> Any:
    if isinstance(term, Literal):
        return _plain_literal(term)
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)


def _plain_literal(literal: Literal) -> Any:
    datatype = literal.datatype.value.removeprefix(NAMESPACES["xsd"])
    try:
        if datatype in ("double", "float", "decimal"):
            return plain_number(float(literal.value))
        if datatype in ("integer", "int", "long", "nonNegativeInteger"):
            return int(literal.value)
    except ValueError:  # A query may make up a literal that is not of its type.
        return literal.value
    return literal.value in ("true", "1") if datatype == "boolean" else literal.value
