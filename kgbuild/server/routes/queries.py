"""SPARQL and Cypher with parameters, answered as plain rows."""

from dataclasses import dataclass, field
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from kgbuild.mapping.queries import named_queries
from kgbuild.server.answering import Language, RowsQuestion
from kgbuild.server.context import TheService

router = APIRouter(tags=["Queries"])


@dataclass(frozen=True, slots=True)
class Query:
    query: str
    parameters: dict[str, Any] = field(default_factory=dict)  # The value of each `$name`.
    format: Literal["json", "csv"] = "json"


@dataclass(frozen=True, slots=True)
class Answer:
    columns: list[str]
    rows: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class ExampleParameter:
    name: str
    type: Literal["text", "number"]
    description: str


@dataclass(frozen=True, slots=True)
class Example:
    name: str
    description: str
    sparql: str
    cypher: str
    parameters: list[ExampleParameter]


@router.post("/sparql", response_model=Answer)
async def ask_sparql(query: Query, request: Request, service: TheService) -> Response:
    """Answers a read-only SPARQL query with rows of plain values."""
    return await _ask("sparql", query, request, service)


@router.post("/cypher", response_model=Answer)
async def ask_cypher(query: Query, request: Request, service: TheService) -> Response:
    """Answers a read-only Cypher query."""
    return await _ask("cypher", query, request, service)


@router.get("/named-queries")
def list_named_queries() -> list[Example]:
    """The named queries, each in both languages."""
    return [
        Example(
            query.name,
            query.description,
            query.sparql,
            query.cypher,
            [
                ExampleParameter(name, "text" if about.type is str else "number", about.description)
                for name, about in query.parameters.items()
            ],
        )
        for query in named_queries().values()
    ]


async def _ask(language: Language, query: Query, request: Request, service: TheService) -> Response:
    question = RowsQuestion(query.query, query.parameters, query.format)
    answer = await service.workers[language].ask(question, request.is_disconnected)
    return Response(answer.body, media_type=answer.media_type)
