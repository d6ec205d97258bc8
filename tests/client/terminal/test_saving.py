import os

import pytest

from minerace_client.terminal.saving import replacing


def test_a_failure_keeps_the_last_version_and_leaves_no_draft(tmp_path):
    path = tmp_path / "backup"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_link_stays_a_link(tmp_path):
    link, target = tmp_path / "latest", tmp_path / "backup"
    link.symlink_to(target.name)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as file:
            file.write(b"new")
        assert (pipe.is_fifo(), reader.read()) == (True, b"new")
