"""The ways in which a query fails, whichever store answers it."""

from kgbuild.errors import KgbuildError


class QueryError(KgbuildError):
    """A query is faulty, or asks for something that queries may not do."""


class TooManyRowsError(QueryError):
    """An answer is longer than the caller allows."""


class NotAcceptableError(QueryError):
    """None of the media types that the caller accepts can hold the answer."""
