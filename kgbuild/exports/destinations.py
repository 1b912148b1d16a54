"""Files and folders that are written whole or not at all."""

import io
import re
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kgbuild.exports.errors import ExportError

_TERMINAL_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def output_file(path: Path | None) -> Iterator[BinaryIO]:
    """A stream to a file that appears only if the block succeeds; for None, to stdout."""
    if path is None:
        with _standard_output() as stream:
            yield stream
        return
    with _naming_failures(path):
        if path.exists() and not path.is_file():  # A device or a pipe is not ours to replace.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _draft_in(target.parent)
        try:
            with draft.open("xb") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def output_folder(path: Path, is_ours: Callable[[Path], bool]) -> Iterator[Path]:
    """A folder whose files replace an earlier export's in `path`, if the block succeeds."""
    with _naming_failures(path):
        exists = path.exists()
        earlier = sorted(f for f in path.iterdir() if f.name[0] != ".") if exists else []
        if foreign := next((file for file in earlier if not is_ours(file)), None):
            raise ExportError(
                f"{path} holds {foreign.name}, which no export wrote. Choose a new or empty folder."
            )
        # An existing folder is kept, since it may be a mount point or the working directory.
        draft = _draft_in(path if exists else path.parent)
        draft.mkdir(parents=True)
        try:
            yield draft
            if exists:
                written = {file.replace(path / file.name) for file in list(draft.iterdir())}
                for file in set(earlier) - written:
                    file.unlink()
            else:
                draft.rename(path)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".kgbuild-{secrets.token_hex(6)}.part"


@contextmanager
def _naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ExportError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    if sys.stdout.isatty():
        held = io.BytesIO()
        yield held
        sys.stdout.write(_TERMINAL_CONTROLS.sub("", held.getvalue().decode()))
    else:
        sys.stdout.flush()
        yield sys.stdout.buffer
    sys.stdout.flush()
