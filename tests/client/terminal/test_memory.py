from pathlib import Path

import pytest

from minerace_client import MineraceError
from minerace_client.terminal.memory import Memory, Remembered
from minerace_client.terminal.text import duration

VERSION_1 = """{"version": 1, "servers": {"http://a": {"token": "t", "board": "8x8/10", "no_guess": true,
  "solo_rooms": {"8x8/10 no-guess": "ROOM"}, "best_ms": {"8x8/10": 4321}}}}"""


def test_a_file_of_version_1_is_read_and_other_servers_are_kept_apart(tmp_path):
    path = tmp_path / "player.json"
    path.write_text(VERSION_1)
    with Memory("http://b", path).changing() as remembered:
        assert remembered.token is None
        remembered.token = "u"
    assert Memory("http://a", path).recall() == Remembered(
        "t", "8x8/10", True, {"8x8/10 no-guess": "ROOM"}, {"8x8/10": 4321}
    )
    assert Memory("http://b", path).recall().token == "u"
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [path])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_is_found_under_a_tilde_and_read(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "player.json").write_text(VERSION_1, encoding=encoding, newline="\r\n")
    assert Memory("http://a", Path("~/player.json")).recall().token == "t"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(VERSION_1[:50], "damaged"), ("[]", "damaged"), ('{"version": 2, "servers": 7}', "newer")],
)
def test_a_file_that_cannot_be_understood_is_left_as_it_is(tmp_path, content, complaint):
    path = tmp_path / "player.json"
    path.write_text(content)
    with pytest.raises(MineraceError, match=complaint), Memory("http://a", path).changing():
        pass
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("ms", "text"),
    [(0, "0.00"), (9_999, "9.99"), (60_050, "1:00.05"), (1_200_000, "20:00.00"), (3_605_000, "1:00:05.00")],
)
def test_times_read_like_a_stopwatch(ms, text):
    assert duration(ms) == text
