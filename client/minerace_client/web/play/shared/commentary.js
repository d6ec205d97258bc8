// On a shared board, says what the player's own moves did, and of teammates' only what changes the game.

import { minesLeft } from "../../board/cells.js";
import { seconds } from "../../core/format.js";
import { announce } from "../../core/ui/notices.js";
import { sound } from "../../core/ui/sounds.js";
import { minesFreeze, modeOf } from "../../net/modes.js";
import { ownTeam } from "../../parts/teams/teams.js";
import { Commentary, tellOpened } from "../commentary.js";

/** @import { Move, Seat } from "../../net/protocol.js" */
/** @import { Session } from "../../net/session.js" */

export class SharedCommentary extends Commentary {
  #round = "";
  /** @type {Map<number, Pick<Seat, "status" | "opened" | "left">>} */
  #before = new Map();
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
  }

  /** @type {Commentary["update"]} */
  update(room, seat, cells, selected) {
    const { view } = this.#session;
    if (!view || !modeOf(room).shared) return super.update(room, seat, cells, selected);
    const team = ownTeam(view);
    const round = `${room.id}/${room.round}`;
    const before = this.#before;
    const own = round === this.#round ? before.get(seat.seat) : undefined;
    this.#round = round;
    this.#before = new Map(team.map(({ seat, status, opened, left }) => [seat, { status, opened, left }]));
    if (!own) return;
    for (const mate of team) if (mate !== seat) tellOf(mate, before.get(mate.seat));
    const opened = (seat.opened ?? 0) - (own.opened ?? 0);
    if (seat.status !== own.status) tellOwnStatus(seat);
    else if (opened > 0) tellOpened(opened, cells[selected]);
  }

  /**
   * A flag is drawn at once, so it is told at once.
   * @param {Move} move The player's own.
   * @param {Uint8Array} cells
   */
  moved(move, cells) {
    const room = this.#session.view?.room;
    if (move.t !== "flag" || !room || !modeOf(room).shared) return;
    sound("flag");
    announce(`Flag ${move.on ? "on" : "off"}, ${minesLeft(room.mines, cells, minesFreeze(room))} left.`);
  }
}

/** @param {Seat} seat */
function tellOwnStatus({ status, stopped, time_ms }) {
  if (status === "playing") return announce("You can move again.");
  if (status === "lost" && stopped !== "mine") return;
  sound(status === "won" ? "won" : "lost");
  if (status === "won") announce(`You cleared the board together in ${seconds(time_ms ?? 0)}.`);
  else announce(status === "frozen" ? "You hit a mine, and are frozen for ten seconds." : "A mine was hit.");
}

/** @type {(mate: Seat, before: Pick<Seat, "status" | "left"> | undefined) => void} */
function tellOf({ name, status, left }, before) {
  if (left !== (before?.left ?? true)) announce(`${name} ${left ? "left" : "joined"}.`);
  else if (status === "frozen" && before?.status !== "frozen") announce(`${name} hit a mine, and is frozen.`);
}
