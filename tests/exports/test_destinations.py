import errno
import io
import os
import sys

import pytest

from kgbuild.exports.destinations import output_file, output_folder
from kgbuild.exports.errors import ExportError


def is_json(file):
    return file.suffix == ".json"


def listing(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), ExportError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failure_leaves_the_earlier_export_and_no_litter(tmp_path, failure, raised):
    (tmp_path / "old.json").write_text("old")
    with pytest.raises(raised), output_file(tmp_path / "old.json") as stream:
        stream.write(b"half")
        raise failure
    for path in (tmp_path, tmp_path / "new"):
        with pytest.raises(raised), output_folder(path, is_json) as folder:
            (folder / "old.json").write_text("half")
            raise failure
    assert listing(tmp_path) == {"old.json": "old"}


def test_a_folder_keeps_no_file_of_an_earlier_export(tmp_path):
    (tmp_path / "removed.json").write_text("old")
    with output_folder(tmp_path, is_json) as folder:
        (folder / "kept.json").write_text("new")
    assert listing(tmp_path) == {"kept.json": "new"}


def test_a_folder_with_the_users_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ExportError, match=r"notes\.txt"), output_folder(tmp_path, is_json):
        pass
    assert listing(tmp_path) == {"notes.txt": "mine"}


def test_a_file_for_a_folder_and_a_folder_for_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ExportError, match="directory"), output_folder(tmp_path / "file", is_json):
        pass
    with pytest.raises(ExportError, match="directory"), output_file(tmp_path):
        pass


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_is_written_through_and_the_mode_is_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with output_file(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_terminal_gets_no_control_characters(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    with output_file(None) as stream:
        stream.write("a\x1b[2J\x9bb\n".encode())
    assert terminal.getvalue() == "a[2Jb\n"
