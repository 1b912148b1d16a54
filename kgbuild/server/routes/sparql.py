"""The query operation of the SPARQL 1.1 Protocol."""

import re
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request, Response

from kgbuild.server.answering import ProtocolQuestion
from kgbuild.server.context import TheService

router = APIRouter(tags=["SPARQL Protocol"])

_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_READ_ONLY = "Updates are refused: queries are read-only. Use `kgbuild review` for changes."
_QUALITY = re.compile(r";\s*q=(\d*\.?\d+)", re.IGNORECASE)

Fields = list[tuple[str, str]]


@router.get("/sparql", response_class=Response)
async def query_by_get(request: Request, service: TheService) -> Response:
    """Answers `?query=` as JSON, XML, CSV, TSV or, for a graph, Turtle and others, by `Accept`."""
    return await _answer(request, [], service)


@router.post("/sparql", response_class=Response)
async def query_by_post(request: Request, service: TheService) -> Response:
    """Likewise for a form with `query`, or a body of type `application/sparql-query`."""
    media_type = _media_type(request.headers.get("content-type", ""))
    if media_type == "application/sparql-update":
        raise HTTPException(400, _READ_ONLY)
    if media_type not in (_FORM, _DIRECT):
        raise HTTPException(415, f"Send the query as {_DIRECT} or as {_FORM}.")
    body = (await request.body()).decode("utf-8-sig")
    fields = _fields(body) if media_type == _FORM else [("query", body)]
    return await _answer(request, fields, service)


async def _answer(request: Request, posted: Fields, service: TheService) -> Response:
    fields = [*_fields(request.scope["query_string"].decode()), *posted]
    question = ProtocolQuestion(_query(fields), accepted(request.headers.get("accept") or "*/*"))
    answer = await service.workers["sparql"].ask(question, request.is_disconnected)
    return Response(answer.body, headers={"Vary": "Accept"}, media_type=answer.media_type)


def _fields(encoded: str) -> Fields:
    return parse_qsl(encoded, errors="strict")


def _query(fields: Fields) -> str:
    """There is one graph, and any `default-graph-uri` names it, as rdflib's users expect."""
    names = [name for name, _ in fields]
    if "update" in names:
        raise HTTPException(400, _READ_ONLY)
    if "named-graph-uri" in names:
        raise HTTPException(400, "There are no named graphs: leave out named-graph-uri.")
    if names.count("query") != 1:
        raise HTTPException(400, "Send exactly one query, as in /sparql?query=ASK{}.")
    return dict(fields)["query"]


def accepted(header: str) -> list[str]:
    """The media types of an Accept header, best first."""

    def preference(entry: str) -> tuple[float, int]:
        quality = _QUALITY.search(entry)
        return float(quality[1]) if quality else 1, -entry.count("*")

    entries = sorted(header.split(","), key=preference, reverse=True)
    return [_media_type(entry) for entry in entries if preference(entry)[0] > 0]


def _media_type(value: str) -> str:
    return value.partition(";")[0].strip().lower()
