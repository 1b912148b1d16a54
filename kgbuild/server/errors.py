"""Every failure as a status and a cause."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kgbuild.errors import KgbuildError
from kgbuild.indexes.errors import NotAcceptableError
from kgbuild.indexes.files import IndexFailedError
from kgbuild.stores.catalog import NotFoundError
from kgbuild.stores.database import StoreError
from kgbuild.stores.records import NewerFormatError, NoGraphError

# The first that fits.
_STATUSES = (
    (NotFoundError, 404),
    (NotAcceptableError, 406),
    ((StoreError, IndexFailedError, NoGraphError, NewerFormatError), 500),
    (KgbuildError, 400),
)


@dataclass(frozen=True, slots=True)
class Failure:
    """The cause and, where there is one, the remedy."""

    detail: str


def failure(
    request: Request, status: int, cause: str, headers: Mapping[str, str] | None = None
) -> Response:
    """SPARQL clients show a body as it is, so theirs is plain text."""
    if request.scope["path"] == "/sparql":
        return Response(f"{cause}\n".encode(errors="replace"), status, headers, "text/plain")
    return Response(json.dumps({"detail": cause}), status, headers, "application/json")


def explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return failure(request, error.status_code, error.detail, error.headers)
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            return failure(request, 422, "; ".join(faults))
        case UnicodeError():
            return failure(request, 400, "The request holds text that is not valid UTF-8.")
    for kinds, status in _STATUSES:
        if isinstance(error, kinds):
            return failure(request, status, str(error))
    return failure(request, 500, f"The service failed: {type(error).__name__}: {error}")


def explain_errors(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, UnicodeError, KgbuildError):
        app.add_exception_handler(kind, explain)
