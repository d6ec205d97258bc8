import pytest

from minerace.replays.reader import read_replay
from minerace.rules.formats.evf import format_evf
from minerace.rules.formats.replays.headers import has_question_marks
from minerace.solver.verify import verify
from tests.rules.formats.games import generated
from tests.support.replay_files import real_file, real_replays, won_evf
from tests.support.tables import Table

NOW = 1_900_000_000_000


def read(data):
    return read_replay(data, "GAME", NOW)


def figures(game):
    seat = game.seats[0]
    board = {"width": game.width, "height": game.height, "mines": game.mines, "bbbv": game.bbbv}
    return board | {"won": seat.status == "won", "time_ms": seat.time_ms, "solved_bbbv": seat.solved_bbbv}


@pytest.mark.parametrize("expected", real_replays())
def test_a_real_file_gives_its_values_or_names_its_format(expected):
    game = read(real_file(expected["file"]))
    name = expected["file"].rpartition(".")[2].upper()
    if not expected["readable"]:
        assert game.message.startswith(f"This {name} replay cannot be read") and "supported" in game.message
        return
    assert (game.imported_from, figures(game).items() <= expected.items()) == (name, True)
    assert 1_300_000_000_000 < game.finished_at < NOW
    assert [check.problems for check in verify(game)] == [[], [], []]


@pytest.mark.parametrize("name", ["avf-4.avf", "rmv-3.rmv"])
def test_question_marks_and_extra_flags_survive_a_download(name):
    game = read(real_file(name))
    assert figures(read(format_evf(game, game.seats[0]))) == figures(game)


@pytest.mark.parametrize(("name", "at"), [("mvf-1.mvf", 96), ("rmv-1.rmv", 451), ("rmv-3.rmv", 255)])
def test_a_header_says_whether_question_marks_were_on(name, at):
    data, kind = real_file(name), name[-3:].upper()
    assert has_question_marks(kind, data) is False
    assert has_question_marks(kind, data[:at] + b"\1" + data[at + 1 :]) is True


@pytest.mark.parametrize(
    ("number", "mode", "on_mine"), [(1, "solo", "out"), (2, "race", "freeze"), (3, "race", "out")]
)
def test_our_own_files_come_back_as_they_went(number, mode, on_mine):
    game = generated(number, mode, on_mine, wrong_flags=0.1)
    back = read(format_evf(game, game.seats[0]))
    assert (figures(back), back.layout, back.finished_at) == (figures(game), game.layout, NOW)


def test_the_file_of_a_delayed_seat_has_its_time_from_the_common_start():
    table = Table.race(start=False)
    table.ask(0, "handicap", seat=0, delay_ms=5000)
    table.ask(0, "start")
    table.wait(7000)
    table.clear_board(0)
    table.ask(0, "end")
    game = table.results[0].game
    assert figures(read(format_evf(game, game.seats[0]))) == figures(game)


@pytest.mark.parametrize("name", ["avf-1.avf", "rmv-2.rmv", "mvf-1.mvf", "evf-3.evf"])
@pytest.mark.parametrize("length", [20, 1500])
def test_a_cut_off_file_names_its_format(name, length):
    message = read(real_file(name)[:length]).message
    assert message.startswith(f"This {name[-3:].upper()} replay cannot be read: it is cut off")


def test_an_abort_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "cut off" in read(won_evf()[:-20]).message
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "not a replay"),
        (b"\4\4\0\1\0\0", "a layout"),
        (bytes(2**20 + 1), "1 MiB"),
    ],
    ids=["empty", "another kind", "MBF", "too big"],
)
def test_what_is_no_replay_is_called_what_it_is(data, words):
    assert words in read(data).message


@pytest.mark.parametrize(
    ("given", "shown"),
    [("<b>李雷</b>\x1b[2J\u202e\n" + "x" * 30, "<b>李雷</b> [2J xxxxxxxxxx"), ("\u3164 ", "Unknown player")],
)
def test_a_name_is_brought_within_the_rules(given, shown):
    assert read(won_evf(given)).seats[0].name == shown


@pytest.mark.parametrize(
    ("library", "words"),
    [
        ("raise ImportError", "pip install 'minerace[replays]'"),
        ("def EvfVideo(raw_data): return bytes(2**30)", "too much memory"),
        ("import signal\ndef EvfVideo(raw_data): signal.raise_signal(signal.SIGXCPU)", "takes too long"),
    ],
)
def test_a_library_that_is_missing_or_runs_wild_gets_a_sentence(library, words, tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text(library)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    assert words in read(won_evf()).message
