import os

import pytest

from dicehall_cli.commands.files import read_file, write_file
from dicehall_cli.errors import Failure


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "save").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(Failure, match="No space"):
        write_file(str(path), b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_write_keeps_a_link_and_its_files_mode(tmp_path):
    (path := tmp_path / "save").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    write_file(str(link), b"\r\n\xff")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"\r\n\xff", 0o600)
    assert link.is_symlink()


def test_a_file_larger_than_memory_is_refused(tmp_path):
    with (path := tmp_path / "sparse").open("wb") as file:
        file.truncate(2**40)
    with pytest.raises(Failure, match="too large"):
        read_file(str(path), max_bytes=1000)
