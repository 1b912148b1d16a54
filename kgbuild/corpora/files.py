"""Reading a corpus's files, with errors that name the place."""

from pathlib import Path

from kgbuild.errors import KgbuildError


class CorpusError(KgbuildError):
    """A file or folder is not in the task's layout."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}{f', line {line}' if line else ''}: {cause}.")


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CorpusError(path, str(error.strerror)) from error
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise CorpusError(path, "not UTF-8; save it in that encoding", line) from error


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """The stripped lines that hold something."""
    lines = enumerate(read_text(path).split("\n"), 1)
    return [(number, line.strip()) for number, line in lines if line.strip()]
