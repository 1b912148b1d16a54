"""The ways in which a query fails, whichever store answers it."""

import json

from kgbuild.errors import KgbuildError


class QueryError(KgbuildError):
    """A query is faulty, or asks for something that queries may not do."""


class TooManyRowsError(QueryError):
    """An answer is longer than the caller allows."""


class NotAcceptableError(QueryError):
    """None of the media types that the caller accepts can hold the answer."""


def check_unicode(query: str, parameters: object) -> None:
    """Text in another encoding reaches us with surrogates, which no engine takes."""
    try:
        json.dumps([query, parameters], ensure_ascii=False, default=repr).encode()
    except UnicodeEncodeError:
        raise QueryError("The query or a parameter is not valid UTF-8.") from None
