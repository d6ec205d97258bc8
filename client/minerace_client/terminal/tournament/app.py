"""The app for a tournament: the bracket between games, and the room of a match while it is played or watched."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from minerace_client import Client, MineraceError, Update, View
from minerace_client.terminal.app import MineraceApp
from minerace_client.terminal.bracket.situation import Situation, situation
from minerace_client.terminal.bracket.tree import Tree
from minerace_client.terminal.links import tournament_link
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.plan import Plan
from minerace_client.terminal.tournament import menus
from minerace_client.terminal.tournament.panel import TournamentPanel, clock_text

_READ_RESULT_MS = 6000


class TournamentApp(MineraceApp):
    CSS_PATH = "../app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,N,f2", "start_tournament", "Start"),
        Binding("y,Y", "enter", "Enter"),
        Binding("b,B", "bracket", "Bracket"),
        Binding("b,B", "room", "Board"),
        Binding("m,M", "standings", "Players"),
        Binding("w,W", "give_up", "Give up"),
        Binding("w,W", "withdraw", "Withdraw"),
        Binding("e,E", "cancel_tournament", "Cancel"),
    ]

    def __init__(self, client: Client, plan: Plan, memory: Memory) -> None:
        super().__init__(client, plan, memory)
        self.bracket = TournamentPanel(client)
        self._tree = Tree(client.tournament)
        self._stale = True
        self._keys: object = None
        self._game: object = None
        self._decided: str | None = None
        self._room_until: float = float("inf") if client.in_room else 0
        """Until when the room is shown rather than the bracket."""

    def compose(self) -> ComposeResult:
        yield self.bracket
        yield from super().compose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.client.in_tournament:
            return False
        possible = self._possible()
        if action not in possible:
            return super().check_action(action, parameters)
        return bool(possible[action]) and self.client.state != "closed"

    def _possible(self) -> dict[str, object]:
        tournament, player = self.client.tournament, self.client.player
        entered, waiting, playing = tournament.is_in(player), tournament.phase == "waiting", self._playing
        organises = tournament.organiser["player"] == player and tournament.phase != "finished"
        return {
            "start_tournament": organises and waiting,
            "enter": waiting and not entered and tournament.invite,
            "bracket": self._in_room and not playing,
            "room": self.view and not self._in_room,
            "standings": tournament.standings and not playing,
            "give_up": playing,
            "withdraw": entered and not playing,
            "cancel_tournament": organises and not playing,
            "talk": self._in_room,
            "copy_link": True,
        }

    @property
    def _playing(self) -> bool:
        view = self.view
        return bool(
            view and view.me and view.me.status in ("playing", "frozen") and view.room.phase != "finished"
        )

    @property
    def _in_room(self) -> bool:
        return self.view is not None and self.client.now() < self._room_until

    def updated(self, update: Update) -> None:
        if not self.client.in_tournament:
            raise MineraceError("The server’s operator has deleted this tournament.")
        if update.kind in ("tournament", "snapshot"):
            self._tree, self._stale = Tree(self.client.tournament), True

    def paint(self) -> None:
        if not self.client.in_tournament:
            return
        self._follow_match()
        in_room = self._in_room
        switched = self.panel.display != in_room or self.bracket.display == in_room
        self.panel.display, self.bracket.display = in_room, not in_room
        if in_room:
            super().paint()
        else:
            if self._stale:
                self._stale = False
                self.bracket.list_places(self._tree)
            link = ": ".join(tournament_link(self.client.tournament, self.share))
            self.bracket.show(self._standing(), link, self.panel.ping_ms)
        if switched:
            self.screen_stack[0].set_focus(self.panel.boards.own if in_room else self.bracket.list)
        if (keys := self._possible()) != self._keys:
            self._keys = keys
            self.screen_stack[0].refresh_bindings()

    def _follow_match(self) -> None:
        """Show each of the player's games as it begins, and the bracket again once a match has been decided."""
        view = self.view
        if not view:
            return
        if self._playing and (game := (view.room.id, view.room.round)) != self._game:
            self._game, self._room_until = game, float("inf")
            self.bell()
        elif (view.room.match or {}).get("decided") and view.room.id != self._decided:
            self._decided = view.room.id
            self._room_until = min(self._room_until, self.client.now() + _READ_RESULT_MS)

    def _standing(self) -> Situation:
        view = self.view
        next_at = (view.room.match or {}).get("next_at") if view and view.me else None
        return situation(self._tree, self.client.player, self.client.now(), next_at)

    def note(self, view: View) -> str:
        if self._playing:
            return ""
        said = self._standing()
        return f"{said.headline}. {said.detail} {clock_text(said, self.client.now()).plain}"

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match = self.bracket.match_at(event.option_index) if event.option_list is self.bracket.list else None
        if match and match.room and not match.decided and self.client.tournament.phase == "playing":
            self.attempt(self._watch(match.room))
        elif match and match.games:
            self.copy_link("Replay of the last game", self.share.game_link(match.games[-1]))

    async def _watch(self, room: str) -> None:
        # Watching one's own match would give up being present in it.
        if not self.view or self.view.room.id != room:
            await self.client.watch(room)
        self.action_room()

    def action_room(self) -> None:
        self._room_until = float("inf")

    def action_bracket(self) -> None:
        self._room_until = 0

    def action_enter(self) -> None:
        self.attempt(self.client.enter_tournament(self.client.tournament.invite or ""))

    def action_start_tournament(self) -> None:
        self.open_menu(menus.start(self))

    def action_cancel_tournament(self) -> None:
        self.open_menu(menus.cancel(self))

    def action_withdraw(self) -> None:
        self.open_menu(menus.withdraw(self))

    def action_give_up(self) -> None:
        self.open_menu(menus.give_up(self))

    def action_standings(self) -> None:
        self.open_menu(menus.standings(self))

    def action_copy_link(self) -> None:
        self.copy_link(*tournament_link(self.client.tournament, self.share))
