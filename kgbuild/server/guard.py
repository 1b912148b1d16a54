"""What every request passes through: access, a limit on its size, and protective headers."""

import asyncio
import logging

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgbuild.server.access import check_access
from kgbuild.server.errors import explain, failure
from kgbuild.server.settings import Settings, megabytes

_logger = logging.getLogger(__name__)

_HEADERS = {
    # With trusted types and no policy, the browser refuses to parse any string as markup.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, has_started = Request(scope), False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            check_access(request, self._settings.token)
            await self._app(scope, self._limited(request, receive), send_with_headers)
            return
        except asyncio.CancelledError:
            response = failure(request, 503, "The service is stopping.")
        except Exception as error:
            if not isinstance(error, HTTPException):
                _logger.error("%s %r failed: %r", request.method, scope["path"], error)
            response = explain(request, error)
        if not has_started:
            await response(scope, receive, send_with_headers)

    def _limited(self, request: Request, receive: Receive) -> Receive:
        """Refuses a declared length at once, and an undeclared one when it has been reached."""
        limits, is_upload = self._settings.limits, request.scope["path"] == "/api/uploads"
        limit = limits.upload_bytes if is_upload else limits.request_bytes
        received = 0

        def check(size: int) -> None:
            if size > limit:
                what = "An upload" if is_upload else "A request"
                raise HTTPException(413, f"{what} may have at most {megabytes(limit)}.")

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        check(int(request.headers.get("content-length", 0)))
        return receive_counted
