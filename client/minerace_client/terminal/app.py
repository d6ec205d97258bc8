"""The keys that are not moves."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from minerace_client import COVERED, Refused, Settings, View
from minerace_client.terminal.hosting.racers import add_computer, open_racers
from minerace_client.terminal.hosting.room_menu import choose_board, open_settings
from minerace_client.terminal.hosting.rounds import show_rounds
from minerace_client.terminal.links import link_of
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.modes import Mode, mode_of
from minerace_client.terminal.plan import enter, follow_next
from minerace_client.terminal.widgets.dialogs import Choice, Help, Prompt


class MineraceApp(LiveApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,N,f2", "new_board", "New"),
        Binding("n,N,f2", "start", "Start"),
        Binding("n,N,f2", "duel", "Next duel"),
        Binding("n,N,f2", "next_game", "Next game"),
        Binding("p,P", "pause", "Pause"),
        Binding("u,U", "undo", "Undo"),
        Binding("i,I", "hint", "Hint"),
        Binding("g,G", "retry", "Retry"),
        Binding("d,D", "choose_solo_board", "Board"),
        Binding("d,D", "choose_board", show=False),
        Binding("b,B", "add_bot", show=False),
        Binding("s,S", "settings", "Settings"),
        Binding("m,M", "racers", "Racers"),
        Binding("v,V", "rounds", "Rounds"),
        Binding("x,X", "hold", show=False),
        Binding("e,E", "end", "End"),
        Binding("y,Y", "ready", "Ready"),
        Binding("t,T", "talk", "Talk"),
        Binding("a,A", "talk_to_all", show=False),
        Binding("g,G", "go_to_point", show=False),
        Binding("o,O", "copy_link", "Link"),
        Binding("up,k", "look(0, -3)", show=False),
        Binding("down,j", "look(0, 3)", show=False),
        Binding("left,h", "look(-6, 0)", show=False),
        Binding("right,l", "look(6, 0)", show=False),
        Binding("question_mark,f1", "help", "Help"),
        Binding("q,Q,ctrl+c", "quit", "Quit"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys that make no sense just now neither work nor show."""
        view = self.view
        me, phase = view and view.me, view and view.room.phase
        mode, between = mode_of(view.room) if view else Mode(), phase in ("waiting", "finished")
        solo, host = me and mode.own_clock, view and me and mode.hosted and view.room.host == me.seat
        series = view and view.room.series
        possible = {
            "new_board": solo,
            "start": host and between,
            "duel": me and mode.rated and me.status in ("won", "lost"),
            "next_game": self.plan.aim == "follow",
            "pause": me and mode.pause and not between,
            "undo": me and mode.undo and me.status != "won" and phase != "paused",
            "hint": me and mode.hint and phase == "playing",
            "retry": mode.retry and (solo or host) and phase == "finished",
            "choose_solo_board": mode.settings and solo,
            "choose_board": mode.settings and host and between,
            "add_bot": mode.computers and host and between,
            "settings": mode.hosted,
            "racers": me and mode.hosted,
            "rounds": series and series.get("id") and series["played"] and not self.hand.can_move,
            "hold": host and between and view and (view.room.next_round_at or view.room.held),
            "end": host and not between,
            "ready": me and mode.hosted and between and not host,
            "talk": mode.company,
            "talk_to_all": mode.teams,
            "go_to_point": self.hand.can_point,
            "copy_link": view,
        }
        return bool(possible.get(action, True)) and (action not in possible or self.client.state != "closed")

    def action_new_board(self) -> None:
        self.attempt(self._new_board(self.client.view))

    def action_start(self) -> None:
        self.attempt(self.client.start())

    def action_retry(self) -> None:
        self.attempt(self.client.start(retry=True))

    def action_duel(self) -> None:
        self.plan = replace(self.plan, aim="match", settings=Settings(board=self.client.view.room.preset))
        self.attempt(enter(self.client, self.plan, self.memory))

    def action_next_game(self) -> None:
        self.attempt(follow_next(self.client, self.followed))

    def action_pause(self) -> None:
        self.attempt(self.client.pause(self.client.view.room.phase != "paused"))

    def action_undo(self) -> None:
        self.hand.undo()

    def action_hint(self) -> None:
        self.attempt(self._hint())

    def action_choose_board(self) -> None:
        self.open_menu(choose_board(self))

    action_choose_solo_board = action_choose_board

    def action_add_bot(self) -> None:
        self.open_menu(add_computer(self))

    def action_settings(self) -> None:
        self.open_menu(open_settings(self))

    def action_racers(self) -> None:
        self.open_menu(open_racers(self))

    def action_rounds(self) -> None:
        self.open_menu(show_rounds(self))

    def action_hold(self) -> None:
        self.attempt(self.client.hold(not self.client.view.room.held))

    def action_end(self) -> None:
        self.open_menu(self._end())

    def action_ready(self) -> None:
        me = self.client.view.me
        self.attempt(self.client.ready(not (me and me.ready)))

    def action_talk(self) -> None:
        self.attempt(self._talk(team=mode_of(self.client.view.room).teams and self.hand.can_point))

    def action_talk_to_all(self) -> None:
        self.attempt(self._talk(team=False))

    def action_go_to_point(self) -> None:
        cell, board = self.panel.points.latest(self.client.view), self.panel.boards.own
        if board and cell is not None:
            board.select(cell)

    def action_copy_link(self) -> None:
        self.copy_link(*link_of(self.client.view, self.share))

    def action_look(self, across: int, down: int) -> None:
        self.panel.boards.look(across, down)

    def action_help(self) -> None:
        self.push_screen(Help())

    async def _sure(self, question: str, yes: str) -> bool:
        return await self.push_screen_wait(Choice(question, [yes, "Keep playing"])) == 0

    async def _new_board(self, view: View) -> None:
        cells = view.me and view.me.cells
        untouched = view.room.phase == "finished" or (cells and set(cells) == {COVERED})
        if untouched or await self._sure("Give up this board?", "New board"):
            await self.client.start()

    async def _end(self) -> None:
        number = self.client.view.room.round
        sure = await self._sure("End the round for everyone?", "End the round")
        if sure and self.client.view.room.round == number:  # The next may have started by itself.
            await self.client.end()

    async def _hint(self) -> None:
        await self.hand.ask_for_hint()
        if self.hand.hint and (board := self.panel.boards.own):
            board.select(self.hand.hint.cell)

    async def _talk(self, *, team: bool) -> None:
        longest = self.client.limits.get("chat_length") or 200
        to_all = "Tell everyone" if mode_of(self.client.view.room).teams else "Say"
        text = await self.push_screen_wait(Prompt("Tell your team" if team else to_all, longest))
        if text and team:
            try:
                await self.client.chat(text, team=True)
                return
            except Refused as refusal:
                if refusal.code != "wrong_phase":
                    raise
            closed = "Not sent: team chat closed while you wrote. Send it again to tell everyone."
            text = await self.push_screen_wait(Prompt(closed, longest, text))
        if text:
            await self.client.chat(text)
