"""The part of the app that keeps the screen true: updates, the clock, the ping, and moving between rooms."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Footer

from minerace_client import Client, Disconnected, MineraceError, Refused, Update, View
from minerace_client.terminal.hand import Hand
from minerace_client.terminal.links import link_of, shareable
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.palette import THEME
from minerace_client.terminal.plan import Plan, difficulty_of, follow_next
from minerace_client.terminal.text import duration, in_plain_words
from minerace_client.terminal.widgets.dialogs import Choice
from minerace_client.terminal.widgets.room import RoomPanel

_SEAT_TAKEN = 4000
_PING_EVERY_S = 3
_LINGER_S = 4
_MENUS = "menus"
_WATCHING = ("watch", "follow")
_LEFT = {
    "removed": "The host removed you from the room.",
    "no_watching": "This room no longer allows watching.",
    "no_invite": "You no longer have a seat in this room.",
    "no_board": "The duel is off: the server found no board for it.",
    "no_show": "The duel is off: one of its players never came.",
}
_OUTSIDE = {
    "match": "Looking for an opponent of your strength… Q gives up.",
    "follow": "Nobody is playing just now. The next game will appear here.",
}


class LiveApp(App[bool]):
    """Exits with True to be connected again. `failure` says why it ended, if the player did not end it."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Minerace"

    def __init__(self, client: Client, plan: Plan, memory: Memory) -> None:
        super().__init__()
        self.client, self.plan, self.memory = client, plan, memory
        self.hand = Hand(client, self.redraw, self.complain)
        self.panel = RoomPanel(client, self.hand)
        self.share = client.address
        self.followed: set[str] = set()
        self.failure: MineraceError | None = None
        self._best_ms = memory.recall().best_ms
        self._situation: object = None
        self._start: object = None
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"

    @property
    def view(self) -> View | None:
        return self.client.view if self.client.in_room else None

    def compose(self) -> ComposeResult:
        yield self.panel
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)
        self.run_worker(self._read_updates(), name="updates")
        self.run_worker(self._ping())
        if self.plan.aim == "follow":
            self.run_worker(self._follow())

    async def on_event(self, event: events.Event) -> None:
        # Here the events are still in order. Through widgets' queues, a quick release could miss the board.
        board = self.panel.boards.own
        if (
            isinstance(event, events.MouseEvent)
            and not event.is_forwarded
            and board
            and len(self.screen_stack) == 1
        ):
            board.feel(event)
        await super().on_event(event)

    def redraw(self) -> None:
        if not self.is_running or not self.panel.is_attached:
            return
        self.paint()
        view = self.view
        situation = view and _situation(view)
        if situation != self._situation:
            self._situation = situation
            self.screen_stack[0].refresh_bindings()
        me = view and mode_of(view.room).race and view.me
        start = view and me and me.status == "playing" and (view.room.id, view.room.round, me.opens_at)
        if start and start != self._start:
            self._start = start
            self._close_menus()

    def paint(self) -> None:
        self.panel.show(_OUTSIDE.get(self.plan.aim, ""), self.note(self.view) if self.view else "")

    def updated(self, update: Update) -> None:
        """Raises `MineraceError` if there is nothing left to show."""
        if update.kind == "left" and update.reason == "no_show" and self.plan.aim not in _WATCHING:
            self.plan = replace(self.plan, aim="match")  # The client is in the queue again.
        elif update.kind == "left" and self.plan.aim != "follow":
            raise MineraceError(_LEFT.get(update.reason or "", "The room has been closed."))
        self._keep_best_time()

    def complain(self, message: str) -> None:
        self.notify(in_plain_words(message), severity="warning", markup=False, timeout=4)

    def attempt(self, request: Awaitable[object]) -> None:
        """Run it in the background, and show a refusal."""
        self.run_worker(self._attempt(request))

    def open_menu(self, menu: Awaitable[object]) -> None:
        self.run_worker(self._attempt(menu), group=_MENUS)

    def copy_link(self, label: str, link: str) -> None:
        self.copy_to_clipboard(link)
        self.notify(link, title=f"{label}: copied, if your terminal allows it", markup=False)

    def _close_menus(self) -> None:
        """Nothing may stand between a racer and the start. A half-typed message is no menu, and stays."""
        if self.workers.cancel_group(self, _MENUS):
            for _ in self.screen_stack[1:]:
                self.pop_screen()

    async def _attempt(self, request: Awaitable[object]) -> None:
        try:
            await request
        except MineraceError as error:
            if self.client.state != "closed":
                self.complain(str(error))
        self.redraw()

    def note(self, view: View) -> str:
        room = view.room
        if room.phase in ("waiting", "finished"):
            return ": ".join(link_of(view, self.share))
        best = self._best_ms.get(difficulty_of(room)) if view.me and mode_of(room).own_clock else None
        return "" if best is None else f"Your best: {duration(best)}"

    async def _read_updates(self) -> None:
        try:
            async for update in self.client.updates():
                self.updated(update)
                if view := self.view:
                    self.panel.points.hear(view, update, self.client.now())
                # A watcher of many boards can wait for the next tick, and paint less.
                if update.kind != "delta" or self.hand.can_move:
                    self.redraw()
        except MineraceError as error:
            if isinstance(error, Disconnected) and error.close_code == _SEAT_TAKEN:
                self.exit(await self.push_screen_wait(Choice(str(error), ["Play it here", "Quit"])) == 0)
            else:
                self.failure = error
                self.exit(False)

    def _keep_best_time(self) -> None:
        view = self.view
        if not view or not view.me or not mode_of(view.room).own_clock:
            return
        if view.room.known or view.me.assisted:
            return
        difficulty, time_ms = difficulty_of(view.room), view.me.time_ms
        if view.me.status == "won" and time_ms is not None and time_ms < self._best_ms.get(difficulty, 2**53):
            with self.memory.changing() as remembered:
                remembered.best_ms[difficulty] = min(time_ms, remembered.best_ms.get(difficulty, time_ms))
            self._best_ms = remembered.best_ms
            self.notify("A new best time!", timeout=3)

    async def _ping(self) -> None:
        self.share = await shareable(self.client)
        while self.client.state != "closed":
            with suppress(MineraceError):
                self.panel.ping_ms = await self.client.ping()
            await asyncio.sleep(_PING_EVERY_S)

    async def _follow(self) -> None:
        while True:
            view = self.view
            live = view and view.room.phase in ("countdown", "playing")
            if not (view and live and any(seat.online for seat in view.seats.values())):
                await asyncio.sleep(_LINGER_S if view else 0)  # Time to read the result.
                with suppress(Refused, Disconnected):
                    await follow_next(self.client, self.followed)
            await asyncio.sleep(1)


def _situation(view: View) -> object:
    """All that decides which keys apply."""
    room = view.room
    return (
        room.id,
        room.phase,
        room.host,
        room.teams,
        room.series,
        room.next_round_at,
        room.held,
        view.me and (view.me.status, view.me.opens_at),
    )
