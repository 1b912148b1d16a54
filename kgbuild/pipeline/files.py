"""Finding the papers under the paths that a user names, and reading their bytes."""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from kgbuild.errors import KgbuildError
from kgbuild.pipeline import StrPath
from kgbuild.readers import SUFFIXES, UnreadableError, check_size
from kgbuild.stores.records import file_name, is_graph
from kgbuild.stores.rows import Problem, ProblemKind


def find_files(paths: Iterable[StrPath], *, keep_named: bool = False) -> tuple[list[Path], int]:
    """The files to read, each once and in a fixed order, and how many are of other types.

    What is missing or cannot be listed is among the files, so that reading it tells why. So is
    a file of another type that `paths` names, with `keep_named`.
    """
    roots = [Path(path) for path in paths]
    kept = set(roots if keep_named else ())
    visited: set[Path] = set()
    found = {located(file): file for root in roots for file in _walk(root, visited)}
    files = [
        file
        for file in found.values()
        if file.suffix.lower() in SUFFIXES or file in kept or not os.path.isfile(file)
    ]
    if not files:
        raise KgbuildError(
            f"Found no paper in {', '.join(map(str, roots)) or 'an empty list of paths'}. "
            f"The types that can be read are {', '.join(sorted(SUFFIXES))}."
        )
    return files, len(found) - len(files)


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


def skipped(path: Path, error: UnreadableError) -> Problem:
    """Names the file by the path that the user gave, as two folders may hold one name."""
    shown = os.fsencode(path).decode(errors="replace")
    message = str(UnreadableError(shown, error.cause, error.remedy))
    return Problem(ProblemKind.SKIPPED, file_name(path), message)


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
