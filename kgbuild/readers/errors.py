"""Why a file cannot be read, and the limits past which it is refused."""

from kgbuild.errors import KgbuildError

MAX_BYTES = 256 * 2**20
MAX_TEXT_BYTES = 32 * 2**20
MAX_PAGES = 3000
MAX_CHARACTERS = 12_000_000
MAX_NESTING = 100


class ContentError(Exception):
    """A reader's refusal; `read_paper` adds the file's name."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


class UnreadableError(KgbuildError):
    """A file holds no paper that can be read."""

    def __init__(self, file: str, cause: str, remedy: str) -> None:
        super().__init__(file, cause, remedy)
        self.file = file
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}; {self.remedy}"
