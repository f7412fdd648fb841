import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from relentgui.errors import Refusal
from relentgui.files import writing
from relentgui.files.writing import write_atomically


def test_a_full_disk_is_reported_and_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "report.pdf").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match=r"report\.pdf: No space left"):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_a_missing_folder_or_a_folder_in_the_way_is_refused(tmp_path):
    for path in (tmp_path / "gone" / "a.csv", tmp_path):
        with pytest.raises(Refusal, match="Cannot write"):
            write_atomically(path, b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "real").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(path)
    write_atomically(link, b"new")
    assert link.is_symlink() and path.read_bytes() == b"new" and path.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows keeps an open file from being replaced.")
def test_a_file_that_a_program_holds_is_left_whole_and_the_cause_is_named(tmp_path):
    (path := tmp_path / "report.docx").write_bytes(b"old")
    with path.open("rb"), pytest.raises(Refusal, match="open in another program"):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_a_file_that_is_held_for_a_moment_is_saved(tmp_path, monkeypatch):
    (path := tmp_path / "report.docx").write_bytes(b"old")
    replace = Path.replace

    def denied_once(complete, target):
        monkeypatch.setattr(Path, "replace", replace)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(writing, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "replace", denied_once)
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
