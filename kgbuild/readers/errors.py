"""Why a file cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from kgbuild.errors import KgbuildError

DOWNLOAD_AGAIN = "download it again"
SPLIT = "split it into parts"


class UnreadableError(KgbuildError):
    """A file holds no paper that can be read."""

    def __init__(self, file: str, cause: str, remedy: str) -> None:
        super().__init__(file, cause, remedy)
        self.file = file
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}; {self.remedy}"


class ContentError(Exception):
    """A refusal by a reader, which does not know its file's name."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


@contextmanager
def naming(file: str) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise UnreadableError(file, error.cause, error.remedy) from error
