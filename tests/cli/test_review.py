import json

from tests.support.processes import minerace
from tests.support.replay_files import won_evf


def test_a_review_is_printed_for_a_person_or_a_program(tmp_path):
    (path := tmp_path / "any name").write_bytes(won_evf("李雷\x1b[2J"))
    answer = json.loads(minerace("review", path, "--json").stdout)
    summary, moves = answer.pop("summary"), answer.pop("moves")
    board = {"width": 6, "height": 6, "mines": 9, "bbbv": 16}
    assert answer == board | {"won": True, "time_ms": 1500, "solved_bbbv": 16}
    assert moves[0] == {"step": 0, "verdict": "safe", "risk": 0, "safe": None}
    printed = minerace("review", path).stdout
    assert all(words in printed for words in ("李雷 [2J", "won in 1.500 s", summary, "guess at row"))


def test_an_unreadable_file_gets_one_line_and_status_1(tmp_path):
    (path := tmp_path / "cut.evf").write_bytes(won_evf()[:-20])
    ended = minerace("review", path, "--json")
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1)
    assert "This EVF replay cannot be read: it is cut off" in ended.stderr


def test_a_missing_file_is_one_that_cannot_be_read(tmp_path):
    ended = minerace("review", tmp_path / "gone.avf")
    assert (ended.returncode, "gone.avf: No such file" in ended.stderr) == (1, True)
