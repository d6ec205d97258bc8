// A board that may be shared: it adds the teammates, their markers, and pointing. On any other they are hidden.

import { button } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { announce, toast } from "../../core/ui/notices.js";
import { oncePerFrame } from "../../core/timers.js";
import { canStillMove, ownSeat, seatAt } from "../../net/view.js";
import { atWork, Markers } from "../../parts/teams/markers.js";
import { ownTeam } from "../../parts/teams/teams.js";
import { onActions } from "../input/keys.js";
import { Play } from "../play.js";
import { SharedCommentary } from "./commentary.js";
import { SharedHands } from "./hands.js";
import { Points } from "./points.js";
import { Remarks } from "./remarks.js";
import { Teammates } from "./teammates.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Session } from "../../net/session.js" */

export class SharedPlay extends Play {
  #markers = new Markers();
  #teammates = new Teammates(this.board, (seat) => this.#goTo(seat));
  #hands = /** @type {SharedHands} */ (this.hands);
  #point = button(h("span", {}, "Point"), () => this.#setPointing(!this.#hands.pointing), {
    kind: "point",
    icon: "target",
    title: "Point at the next cell that you choose, or hold Alt and click one",
    hidden: true,
  });
  #session;
  #points;
  #remarks;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {{middle?: Content}} slots
   */
  constructor(session, signal, slots) {
    const commentary = new SharedCommentary(session);
    super(session, signal, slots, { Kind: SharedHands, commentary });
    this.#session = session;
    this.#points = new Points(session, (cell) => this.#teammates.bearing(cell) !== null);
    this.#remarks = new Remarks(session);
    this.board.viewport.scroller.append(this.#markers.element);
    this.board.element.before(this.#teammates.element);
    this.thumbBar.element.lastElementChild?.before(this.#point);
    this.#setPointing(false);

    const hands = this.#hands;
    hands.moved.on((move) => commentary.moved(move, hands.cells));
    hands.pointed.on((cell) => {
      this.#setPointing(false);
      if (this.#mayPoint()) this.#points.send(cell);
    });
    hands.replaced.on(() => (this.#points.clear(), this.#setPointing(false)));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#setPointing(false), { signal });
    onActions({ findPoint: () => this.#goToLastPoint() }, signal);

    const drawSoon = oncePerFrame(() => this.#drawTeam());
    session.changed.on(drawSoon);
    this.#points.changed.on(drawSoon);
    this.#remarks.changed.on(drawSoon);
    addEventListener("scroll", () => this.#points.shown.size && drawSoon(), { signal, capture: true });
    drawSoon();
  }

  #drawTeam() {
    const { view } = this.#session;
    if (!view) return;
    const team = ownTeam(view);
    const own = ownSeat(view);
    const playing = team.length > 0 && canStillMove(own);
    this.element.classList.toggle("shared", playing);
    this.#point.hidden = this.#teammates.element.hidden = !playing;
    const mates = playing ? team.filter((seat) => seat !== own && !seat.left) : [];
    const points = playing ? this.#points.shown : new Map();
    const pointing = /** @type {const} */ ("pointing");
    const marks = [...points].map(([seat, cell]) => ({ seat, cell, kind: pointing }));
    this.#markers.draw(view.room, team, [...atWork(mates), ...marks]);
    this.#teammates.draw(team, mates, points, this.#remarks.shown);
  }

  #mayPoint() {
    const { view } = this.#session;
    return view?.room.phase === "playing" && ownTeam(view).length > 0 && canStillMove(ownSeat(view));
  }

  /** @param {boolean} on */
  #setPointing(on) {
    this.#hands.pointing = on;
    this.#point.setAttribute("aria-pressed", `${on}`);
    this.board.element.classList.toggle("point-mode", on);
    if (!on) return;
    announce("Choose a cell to point at.");
    this.board.focus();
  }

  /** @param {number} seat */
  #goTo(seat) {
    const { view } = this.#session;
    const mate = view && seatAt(view, seat);
    const point = this.#points.shown.get(seat);
    const cell = point ?? mate?.last_cell ?? null;
    if (point !== undefined) this.#points.show(seat, point);
    if (cell === null) return toast(`${mate?.name} has not moved yet.`);
    this.board.focus(cell);
    this.board.pointAt(cell);
    this.board.scrollToSelected();
  }

  #goToLastPoint() {
    const { last } = this.#points;
    if (!last || !this.#mayPoint()) return;
    this.#points.show(last.seat, last.cell);
    delete this.board.grid.dataset.input;
    this.#goTo(last.seat);
  }
}
