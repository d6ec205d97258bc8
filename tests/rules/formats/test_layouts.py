import json
import tracemalloc
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from minerace.cli.boards import board
from minerace.rules.board import BadBoard
from minerace.rules.formats.files import MAX_BYTES, read_layout
from minerace.rules.formats.mbf import format_mbf, parse_mbf
from minerace.rules.formats.text import MAX_CHARACTERS, format_layout, parse_layout
from minerace.rules.layout import Layout

ROWS = ["*....", "..S..", ".....", "...**"]
CLEAN = "\n".join(ROWS) + "\n"
LAYOUT = Layout(5, 4, [0, 18, 19], start=7)
seeded = settings(derandomize=True, deadline=None, database=None)


def separated(by, around=""):
    return "\n".join(by.join(around + mark + around for mark in row) for row in ROWS)


@st.composite
def layouts(draw):
    width, height = draw(st.integers(4, 100)), draw(st.integers(4, 100))
    start, *mines = draw(st.lists(st.integers(0, width * height - 1), min_size=2, max_size=300, unique=True))
    return Layout(width, height, mines, draw(st.sampled_from([None, start])))


SPELLINGS = {
    "no final newline": CLEAN.strip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n"),
    "title and note": f"Größte Box, 5x4 (3 mines)\n=====\n{CLEAN}# made on Sunday...\n",
    "x for mines": CLEAN.replace("*", "x"),
    "other case": CLEAN.replace("*", "X").replace("S", "s"),
    "zeros": CLEAN.replace(".", "0"),
    "ones and zeros under a size": "5 4 3\n1 0 0 0 0\n0 0 S 0 0\n0 0 0 0 0\n0 0 0 1 1",
    "commas": separated(","),
    "semicolons": "sep=;\n" + separated(";"),
    "tabs": separated("\t"),
    "spaces": separated(" "),
    "no-break spaces": separated("\u00a0"),
    "quoted": separated(", ", around='"'),
    "a spreadsheet's headings and empty row": f"A,B,C,D,E\n{separated(',')}\n,,,,\n",
    "a word processor's ellipsis": CLEAN.replace("...", "…"),
    "a chat's code fence": f"```\n{CLEAN}```",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_ordinary_spellings_and_encodings_give_the_same_board(text, encoding):
    assert read_layout(text.encode(encoding)) == LAYOUT


def test_full_width_marks_are_read():
    assert parse_layout(CLEAN.replace("*", "\uff0a").replace(".", "\uff0e\u3000")) == LAYOUT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*...\n....\n.....\n....", "row 3 of the layout is 5 wide, but other rows are 4 wide"),
        ("Title\n\n*..\n....\n....\n....", r"row 1 \(line 3\) of the layout is 3 wide"),
        ("*.?.\n....\n....\n....\n...*", "row 1 of the layout has '\\?'"),
        ("*...\n....\n....\n....\n...* the end", "row 5 of the layout has 't'"),
        ("*...\n....\nhello\n....\n....", "row 3 of the layout has 'h'"),
        ("*,.,.,.,note\n" * 4, "row 1 of the layout has 'n'"),
        ("*..\x1b\n....\n....\n....", r"has '\\x1b'"),
        ("*S..\n....\n..S.\n....", "2 start cells"),
        ("....\n" * 4, "no mine"),
        ("****\n" * 4, "no safe cell"),
        ("*...\n" * 3, "height must be from 4 to 100, not 3"),
        (("*" + "." * 100 + "\n") * 4, "width must be from 4 to 100, not 101"),
        ("Dear Grandma", "no row of cells"),
        ("", "no row of cells"),
    ],
)
def test_a_bad_layout_is_refused_with_its_cause(text, message):
    with pytest.raises(BadBoard, match=message):
        parse_layout(text)


def test_mbf_is_width_height_count_and_then_x_y_pairs():
    data = bytes([5, 4, 0, 3, 0, 0, 3, 3, 4, 3])
    assert format_mbf(LAYOUT) == data
    assert read_layout(data) == Layout(5, 4, LAYOUT.mines)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (bytes([5, 4, 0]), "4 bytes of header"),
        (bytes([5, 4, 0, 2, 1, 1]), "with 2 mines has 8 bytes, but this has 6"),
        (bytes([5, 4, 0, 1, 1, 4]), "column 2, row 5, outside its 5×4 board"),
        (bytes([5, 4, 0, 2, 1, 1, 1, 1]), "two mines at column 2, row 2"),
        (bytes([200, 4, 0, 1, 1, 1]), "width must be"),
        (bytes([5, 4, 0, 0]), "no mine"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor MBF"),
        (b"." * (MAX_BYTES + 1), "too big"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(BadBoard, match=message):
        read_layout(data)


@settings(seeded, max_examples=40)
@given(layouts())
def test_what_we_write_reads_back(layout):
    printed = CliRunner().invoke(board, ["-"], input=format_layout(layout))
    assert read_layout(printed.stdout_bytes) == layout
    assert read_layout(format_mbf(layout)).mines == layout.mines


@settings(seeded, max_examples=400)
@given(st.binary() | st.text("*.Sx01,;\r\n \t\0a…").map(str.encode), st.integers(0, 25), st.booleans())
def test_noise_gives_a_playable_layout_or_a_refusal(noise, position, into_text):
    good = CLEAN.encode() if into_text else format_mbf(LAYOUT)
    for data in (noise, good[:position] + noise + good[position + len(noise) :]):
        for read in (
            read_layout,
            parse_mbf,
            lambda data: parse_layout(data.decode(errors="surrogateescape")),
        ):
            try:
                layout = read(data)
            except BadBoard as refusal:
                assert str(refusal).isprintable()
                assert len(str(refusal)) < 200
            else:
                layout.check_playable()


@pytest.mark.parametrize("unit", [".", "*\n", "0101\n", " ", ".a", "\ufdfa"])
def test_the_longest_text_takes_bounded_memory(unit):
    text = unit * (MAX_CHARACTERS // len(unit))
    tracemalloc.start()
    with suppress(BadBoard):
        parse_layout(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2**20


def test_the_board_command_prints_the_clean_form_and_its_measures(tmp_path):
    (tmp_path / "in.csv").write_text(separated(";"), encoding="utf-16")
    arguments = [str(tmp_path / "in.csv"), "--mbf", str(tmp_path / "out.mbf")]
    measures = "Board     5×4, 3 mines\nDensity   15.0%\n3BV       1\nOpenings  1\n"
    assert CliRunner().invoke(board, arguments).output == f"{CLEAN}\n{measures}"
    again = json.loads(CliRunner().invoke(board, [str(tmp_path / "out.mbf"), "--json"]).output)
    assert (again["layout"], again["bbbv"], again["start"]) == ([0, 18, 19], 1, None)


def test_mbf_goes_to_standard_output_alone_and_a_failure_to_save_it_is_said(tmp_path):
    assert CliRunner().invoke(board, ["-", "--mbf", "-"], input=CLEAN).stdout_bytes == format_mbf(LAYOUT)
    result = CliRunner().invoke(board, ["-", "--mbf", str(tmp_path / "absent" / "out.mbf")], input=CLEAN)
    assert result.exit_code == 1
    assert "out.mbf: No such file" in result.stderr


def test_the_board_command_names_the_file_and_the_row(tmp_path):
    (tmp_path / "bad.txt").write_text(CLEAN + "..\n")
    result = CliRunner().invoke(board, [str(tmp_path / "bad.txt")])
    assert result.exit_code == 1
    assert "bad.txt: row 5 of the layout is 2 wide" in result.stderr


def test_a_first_row_that_a_spreadsheet_turned_into_truth_values_is_refused_and_not_skipped():
    with pytest.raises(BadBoard, match="row 1 "):
        parse_layout("TRUE,FALSE,false,FALSE\n" + "0,0,1,0\n" * 4)
