"""Finding the papers under the paths that a user names, and reading their bytes."""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from kgbuild.readers import SUFFIXES, UnreadableError, check_size
from kgbuild.stores.records import is_graph


def find_files(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The files to read, and those of other types. Each comes once, in a fixed order.

    What is missing or cannot be listed is among the first, so that reading it tells why.
    """
    visited: set[Path] = set()
    found = {located(file): file for path in paths for file in _walk(path, visited)}
    papers: list[Path] = []
    others: list[Path] = []
    for file in found.values():
        is_other = file.suffix.lower() not in SUFFIXES and os.path.isfile(file)
        (others if is_other else papers).append(file)
    return papers, others


def located(path: Path) -> Path:
    """One spelling for each place. A link to a file keeps its own name."""
    return Path(os.path.realpath(path.parent), path.name)


def read_content(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError(path.name, "the folder cannot be listed", "check its permissions")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(path.name, "this is not a regular file", "save the paper as one")
        check_size(path.name, status.st_size)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableError(path.name, "no such file or folder", "check the path") from error
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise UnreadableError(path.name, cause, "check that you may read it") from error


def digest_of(path: Path, content: bytes) -> str:
    """Hashes all that a reader sees: the same bytes read differently as Markdown and as text."""
    digest = hashlib.sha256(content)
    digest.update(os.fsencode(path.suffix.lower()))
    return digest.hexdigest()


def _walk(path: Path, visited: set[Path]) -> Iterator[Path]:
    """Follows links to folders once, and leaves out hidden entries and graphs."""
    pending = [path]
    while pending:
        entry = pending.pop()
        if not os.path.isdir(entry):
            yield entry
        elif (real := entry.resolve()) not in visited:
            visited.add(real)
            try:
                children = sorted(entry.iterdir(), reverse=True)
            except OSError:
                yield entry
            else:
                pending += [c for c in children if not c.name.startswith(".") and not is_graph(c)]
