"""Who may ask: programs on this machine or with the token, and no page but our own."""

import base64
import ipaddress
import re
import secrets

from fastapi import HTTPException, Request

_HOST = re.compile(r"(?:\[(?P<ipv6>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_DATA_PATHS = ("/api/", "/sparql")


def check_access(request: Request, token: str | None) -> None:
    _check_site(request)
    if token:
        # A site that points its own name at this server still lacks the token, so any Host will do.
        _check_token(request, token)
    else:
        _check_host(request)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_host(request: Request) -> None:
    """A site can make its own name resolve to 127.0.0.1, but cannot change the Host it sends."""
    host = _HOST.fullmatch(request.headers.get("host", "").lower())
    if not host or not is_loopback(host["ipv6"] or host["name"]):
        raise HTTPException(
            403, "Without a token, the Host must be localhost or a loopback address."
        )


def _check_site(request: Request) -> None:
    headers = request.headers
    host = headers.get("host", "").lower()
    origin = headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise HTTPException(
            403, "The request's Origin is another site, which may not use this one."
        )
    # Images, scripts and frames are fetched without an Origin.
    is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    opens_the_page = (
        request.method == "GET"
        and headers.get("sec-fetch-dest") == "document"
        and not request.scope["path"].startswith(_DATA_PATHS)
    )
    if is_foreign and not opens_the_page:
        raise HTTPException(403, "Another site may link to the page, but may not ask for data.")


def _check_token(request: Request, token: str) -> None:
    if not secrets.compare_digest(_given_token(request), token.encode()):
        raise HTTPException(
            401,
            "Give the token: as 'Authorization: Bearer TOKEN', or as the password of any user.",
            {"WWW-Authenticate": 'Basic realm="kgbuild", charset="UTF-8"'},
        )


def _given_token(request: Request) -> bytes:
    """Basic authentication is what browsers ask their user for, and what SPARQL clients offer."""
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return credentials.encode("latin-1")
    try:
        return base64.b64decode(credentials).partition(b":")[2]
    except ValueError:
        return b""
