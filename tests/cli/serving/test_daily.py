import click
import pytest
from click.testing import CliRunner

from minerace.cli.playing import play
from minerace.cli.serving.daily import daily_options, read_schedule


@click.command()
@daily_options
def schedule(**options):
    found = read_schedule(options)
    click.echo(f"{found.zone} {found.board}")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([], 0, "UTC 16×16, 40"),
        (
            ["--time-zone", " america/new york", "--daily-board", "10 x 8 / 12"],
            0,
            "America/New_York 10×8, 12",
        ),
        (["--time-zone", "Europe/Berln"], 2, "Did you mean Europe/Berlin?"),
        (["--time-zone", "berlin"], 2, "Did you mean Europe/Berlin?"),
        (["--time-zone", "+02:00"], 2, "there is no time zone '+02:00'"),
        (["--daily-board", "huge"], 2, "there is no board 'huge'"),
        (["--daily-board", "4x4/7"], 2, "hard to find"),
    ],
)
def test_a_zone_and_a_board_are_read_as_typed_or_refused_with_the_cause(arguments, status, said):
    result = CliRunner().invoke(schedule, arguments)
    assert result.exit_code == status and said in result.output


@pytest.mark.parametrize("other", [["--board", "small"], ["--race"], ["ABC234"]])
def test_the_terminal_takes_nothing_with_the_daily_board(other):
    result = CliRunner().invoke(play, ["--daily", *other])
    assert result.exit_code == 2 and "has no meaning" in result.output
