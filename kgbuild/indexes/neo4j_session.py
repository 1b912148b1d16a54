"""A session on the user's Neo4j server, whose failures each become one line."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable

from kgbuild.errors import KgbuildError

# Every property that we keep on the server for our own accounts begins with this.
BOOKKEEPING = "kgbuild_"

_URI = re.compile(r"(neo4j|bolt)(\+s|\+ssc)?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?/?")
_CONNECT_SECONDS = 10


class Neo4jServerError(KgbuildError):
    """The server cannot be reached, or refuses us."""


@contextmanager
def neo4j_session(access_mode: str) -> Iterator[neo4j.Session]:
    uri = _uri()
    username = os.environ.get("NEO4J_USERNAME") or "neo4j"
    database = os.environ.get("NEO4J_DATABASE") or None
    try:
        with (
            _connect(uri, username) as driver,
            driver.session(database=database, default_access_mode=access_mode) as session,
        ):
            yield session
    except AuthError:
        cause = f"refused the user {username!r}. Check NEO4J_USERNAME and NEO4J_PASSWORD."
    except Neo4jError as error:
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            cause = f"has no database {database!r}. Create it, or change NEO4J_DATABASE."
        else:
            cause = f"answered: {_first_line(error.message)}"
    except DriverError as error:
        cause = f"cannot be reached: {_first_line(error)}. Start it, or change NEO4J_URI."
    else:
        return
    raise Neo4jServerError(f"Neo4j at {uri} {cause}")


def _uri() -> str:
    """A faulty URI is not repeated, as it may hold a password."""
    uri = os.environ.get("NEO4J_URI", "").strip()
    if not _URI.fullmatch(uri):
        raise Neo4jServerError(
            "Set NEO4J_URI to the server's scheme, host and port alone, as neo4j://localhost:7687. "
            "The login goes in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    return uri


@contextmanager
def _connect(uri: str, username: str) -> Iterator[neo4j.Driver]:
    with neo4j.GraphDatabase.driver(
        uri,
        auth=(username, os.environ.get("NEO4J_PASSWORD", "")),
        connection_timeout=_CONNECT_SECONDS,
        connection_acquisition_timeout=2 * _CONNECT_SECONDS,
        notifications_min_severity="OFF",
        telemetry_disabled=True,
    ) as driver:
        try:
            driver.verify_connectivity()  # A managed transaction would retry for half a minute.
        except ValueError as error:  # The driver's word for a host that it cannot look up.
            raise ServiceUnavailable(str(error)) from None
        yield driver


def _first_line(message: object) -> str:
    return str(message).partition("\n")[0].rstrip(":. ")
