"""A tournament from the terminal: its organiser, a player and a watcher."""

import time

import pytest
from click.testing import CliRunner

from minerace.cli.playing import play
from tests.client.terminal.seated import terminal, win_by_deduction
from tests.client.terminal.test_commands import RealTerminal
from tests.support.peer import Peer
from tests.support.tournaments import bracket, finished, gather_entrants, in_game, win


async def peers(server, *names):
    return [await (await Peer.open(server.ws_url)).hello(name=name) for name in names]


async def test_a_player_with_a_bye_watches_and_is_carried_to_each_game(server, tmp_path):
    organiser, henry, bailey = await peers(server, "Stina", "[b]Henry", "Bailey")
    created = await gather_entrants(organiser, [], start=False, title="[red]Cup", best_of=3)
    link = f"{server.url}/r/{created['invite']}"  # As a bare code arrives: it could be a room's.
    async with terminal(link, tmp_path, "join") as screen:
        await screen.shows("[red]Cup", "You are in", "Stina starts it", "Players: 1")
        for peer in (henry, bailey):
            await peer.ok("enter_tournament", tournament=created["invite"])
        await organiser.ok("start_tournament", tournament=created["tournament"])
        await screen.shows("You have a bye", "the winner of [b]Henry v Bailey in the final", "● live")
        screen.press("up", "enter")
        await screen.shows("Semi-final 0–0", "Bracket")
        await win(server, henry, 1)
        await screen.shows("Semi-final 1–0")
        screen.press("b")
        await screen.shows("Semi-finals", "1–0")
        await bailey.ok("withdraw", tournament=created["tournament"])

        await screen.shows("Final 0–0", "Give up")
        await screen.client.until(lambda view: view.room.phase == "playing")
        cell = screen.cells.index(9)
        screen.board.select(cell)
        screen.press("f")  # The keys have gone from the bracket to the board.
        await screen.client.until(lambda view: view.me.cells[cell] == 10)
        screen.press("w")
        await screen.shows("Give up this game? Your opponent wins it", "goes on")
        screen.press("down", "enter")
        await in_game(henry, 2, game=2)
        await screen.shows("Final 0–1")

    async with terminal(f"{server.url}/t/{created['tournament']}", tmp_path, "join") as screen:
        async for _ in screen.client.tournament_games():
            await win_by_deduction(screen.client)
        await screen.shows("You won the tournament", "You beat [b]Henry 2–1 in the final.")
        screen.app.action_bracket()  # Not by its key, which leads back to the board once the result has been read.
        await screen.shows("Bailey            walkover: withdrawn", "Results: http")
    for peer in (organiser, henry, bailey):
        await peer.drop()


async def test_an_organiser_withdraws_a_player_starts_and_cancels(server, tmp_path):
    guests = await peers(server, "Henry", "Bailey", "Vole")
    async with terminal(server.url, tmp_path, "organise", board="8x8/10") as screen:
        await screen.shows("You start it once everyone is in.", "Invite")
        screen.press("n")
        await screen.shows("It takes two players to start.")
        for guest in guests:
            await guest.ok("enter_tournament", tournament=screen.client.tournament.invite)
        screen.press("w")
        await screen.shows("You can enter again")
        screen.press("enter")
        await screen.shows("Open for entries", "Players: 3")
        screen.press("m")
        await screen.shows("Enter withdraws one")
        screen.press("enter")
        await screen.shows("Withdraw Henry? They cannot enter again.")
        screen.press("enter")
        await screen.shows("Players: 2")
        screen.press("n")
        await screen.shows("Start with 2 players?")
        screen.press("enter")
        await screen.shows("2 of 2 players still in.", "● live")
        screen.press("enter")
        await screen.shows("Tournament · Final", "Bracket")
        screen.press("e")
        await screen.shows("without a winner?")
        screen.press("enter")
        await screen.shows("Cancelled", "There is no winner.", "not finished")
    assert (await finished(guests[1]))["ended"] == "cancelled"
    for guest in guests:
        await guest.drop()


async def test_the_command_makes_one_and_says_how_to_come_back(server, tmp_path):
    (guest,) = await peers(server, "Henry")
    hour = 0 if 6 <= time.localtime().tm_hour < 18 else 9  # Hours away, so that it cannot start meanwhile.
    options = [
        "--tournament",
        "--title",
        "Friday",
        "--best-of",
        "3",
        "--starts-at",
        f"{hour}:05",
        "--unlisted",
    ]
    with RealTerminal(tmp_path, "play", "--server", server.url, *options) as real:
        real.shows(f"at 0{hour}:05")
        real.type("q")
        real.shows("You are still entered, and a match waits 30 seconds for you: minerace play http")
        assert real.process.wait() == 0
        real.shows("\n")
    await guest.ok("follow_tournament", tournament=real.output.split()[-1].decode())
    assert [bracket(guest)[name] for name in ("title", "best_of", "listed")] == ["Friday", 3, False]
    await guest.drop()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--best-of 3", "--best-of has no meaning without --tournament"),
        ("--tournament --seed x", "--seed has no meaning in a tournament"),
        ("--tournament example.org/t/ABCDEF", "--tournament has no meaning when joining"),
        ("--tournament --starts-at 25:00", "give a local time such as 20:30"),
        ("--tournament --starts-at 2020-01-01", "that time has passed"),
    ],
)
def test_options_that_make_no_sense_are_named(arguments, message):
    result = CliRunner().invoke(play, arguments.split())
    assert result.exit_code == 2
    assert message in result.output
