"""A typed board is read rightly or refused by its row. In these texts `/` ends a line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerace.rules.board import BadBoard
from minerace.rules.formats.files import read_layout
from minerace.rules.formats.text import format_layout, parse_layout
from minerace.rules.layout import MINE, Layout

BOARD = "*...*/...../..*../...*./....*"
NUMBERED = "*101*/12121/01*21/012*2/0012*"
BINARY = "10001/00000/00100/00010/00001"
TEN_BY_TEN = "/".join(f"{1 << row:010b}" for row in range(10))


def read(text):
    return (
        format_layout(parse_layout(text.replace("/", "\n").replace("n\na", "n/a"))).strip().replace("\n", "/")
    )


def spaced(text, between, spell=str):
    return "/".join(between.join(map(spell, row)) for row in text.split("/"))


@pytest.mark.parametrize(
    "text",
    [
        *(NUMBERED.replace("*", mine) for mine in "*MmBbxX9💣"),
        *(BOARD.replace("*", mine) for mine in "MB"),
        NUMBERED.replace("0", "."),
        spaced(NUMBERED, " ").replace("*", "-1"),
        spaced(BINARY, ",", lambda mark: f"{mark}.0"),
        spaced(BINARY, " ", lambda mark: f"{int(mark):e}"),
        spaced(BINARY, ";", lambda mark: f"{int(mark):.2E}"),
        spaced(NUMBERED, ",", lambda mark: "M" if mark == "*" else f"{mark}.0"),
        "[[" + spaced(BINARY, ", ").replace("/", "],/ [") + "]]",
        *(
            f"{above}/{BINARY}"
            for above in ["5 5", "5x5", "5,5,5", "5/5/5", "1 2 3 4 5", "0,1,2,3,4", "a b c d e"]
        ),
        *(f"{above}/{NUMBERED}" for above in ["Board 1", "12345", "-----", "Dec 24"]),
        f"{BINARY}/5 mines/3BV 10",
        spaced(BOARD, ",,"),
    ],
)
def test_other_notations_give_the_same_board(text):
    assert read(text) == BOARD


def test_ones_beside_a_marked_mine_are_numbers():
    assert read("00000/00000/00000/01110/01M10") == "...../...../...../...../..*.."


def test_the_start_may_share_a_row_with_ones():
    assert read("1S00/0000/0000/0001") == "*S../..../..../...*"


@pytest.mark.parametrize(
    "size", ["10 10", "10 10 10", "10x10", "10,10", "1010", "101010", "10/10", "Mine/10 10"]
)
def test_a_size_made_of_ones_and_zeros_is_not_a_row(size):
    assert read(f"{size}/{TEN_BY_TEN}") == TEN_BY_TEN.replace("1", "*").replace("0", ".")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,0,n/a,0,1/" + spaced(BINARY[6:], ","), "row 1 of the layout has 'n'"),
        ("n/a,n/a,n/a,n/a,1/" + spaced(BINARY[6:], ","), "row 1 of the layout has 'n'"),
        (spaced(BINARY[:-6], " ") + "/0 0 0 none 1", "row 5 of the layout has 'n'"),
        ("00000/00000/00000/01110/01Q10", "row 5 of the layout has 'Q'"),
        ("00000/01110/01.10/01110/00000", "row 2 of the layout has 1 in column 2"),
        ("QQ.QQ" + BOARD[5:], "row 1 of the layout has 'Q'"),
        ("?????" + BOARD[5:], r"row 1 of the layout has '\?'"),
        ("@---@/-----/--@--/---@-", "row 1 of the layout has '@'"),
        ("***** top" + BOARD[5:], "row 1 of the layout has 't'"),
        (BINARY + " the end", "row 5 of the layout has 't'"),
        (BINARY[:-3], "row 5 of the layout is 2 wide"),
        (BINARY[1:], "row 1 of the layout is 4 wide"),
        (BINARY[:-1] + "2", "row 1 of the layout has 1 in column 1"),
        (NUMBERED.replace("012*2", "013*2"), "row 4 of the layout has 3 in column 3, but .* make it 2"),
        ("BBBB/B111/B1M1/B111", "row 3 of the layout has 'M', and there is also 'B'"),
        ("1 *.../2 ..../3 ..../4 ...*", "row 2 of the layout has 2 in column 1"),
        ("*,,.,.,./.,.,,.,./.,.,,.,./.,.,.,,*", "row 1 of the layout has nothing in column 2"),
        (f"10 10/{TEN_BY_TEN[11:]}", "line 1 .* size as 10×10, but it has 9 rows of 10 cells"),
    ],
)
def test_what_could_be_misread_is_refused_by_its_row(text, message):
    with pytest.raises(BadBoard, match=message):
        read(text)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.data(),
    st.sampled_from(["*.", "x0", "10", "B.", "*#", "M#", "9#"]),
    st.sampled_from(["", " ", ",", "\t"]),
    st.sampled_from(["?", "n/a", "Q", "-", "O", "é", ""]),
)
def test_one_spoiled_cell_anywhere_is_refused_by_its_row(data, notation, between, slip):
    """A notation is the marks for a mine and for a safe cell, where `#` stands for the cell's number."""
    width, height = data.draw(st.integers(4, 9)), data.draw(st.integers(4, 9))
    cells = st.integers(0, width * height - 1)
    layout = Layout(width, height, data.draw(st.sets(cells, min_size=1, max_size=12)))
    marks = [notation[0] if n == MINE else notation[1].replace("#", str(n)) for n in layout.numbers]

    def text():
        return "\n".join(between.join(marks[first : first + width]) for first in range(0, len(marks), width))

    assert parse_layout(text()) == layout
    marks[spoiled := data.draw(cells)] = slip
    with pytest.raises(BadBoard, match=f"row {spoiled // width + 1} "):
        parse_layout(text())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("AVF", b"4\x1e\x01\x0c\x1f\x03\x08\x01\x05[0|1.2.2020.10:00:00:0000|"),
        ("RMV", b"*rmv\0\1\0\0"),
        ("MVF", b"\x11Minesweeper Clone"),
        ("EVF", b"\3\x80\0\x08\x08\0\n\x10\0\0\0\3\0\x0e\xd4Minerace 1.0\0"),
        ("RAWVF", b"RawVF_Version: Rev5\r\nBoard:\r\n*000\r\n0000\r\n0000\r\n0000\r\nEvents:\r\n"),
    ],
)
def test_a_replay_is_called_one(name, data):
    with pytest.raises(BadBoard, match=rf"is a replay \({name}\)"):
        read_layout(data)
