// The people under a team's lane, each with their share of the work.

import { arrange, h, redraw, setAttribute, setText } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { inRound, isRunning } from "../../net/view.js";
import { setProgress, tag, track } from "../racer.js";
import { badgeMark, badgesOf } from "./badges.js";
import { shares, teamName, teamOf } from "./teams.js";

/** @import { Seat, View } from "../../net/protocol.js" */
/** @typedef {{who: HTMLElement, action: HTMLElement}} Ends A row's name, and its control. */

export class Members {
  element = h("ul", { class: "members" });
  /** @type {Map<number, ReturnType<typeof buildRow>>} */
  #rows = new Map();

  /**
   * @param {Seat[]} members
   * @param {View} view
   * @param {(row: Ends, seat: Seat) => void} drawEnds
   */
  update(members, view, drawEnds) {
    const { room } = view;
    const badges = badgesOf(members);
    const percents = shares(members);
    const finished = room.phase === "finished";
    const before = this.#rows;
    this.#rows = new Map();
    // While they play, rows that changed places could not be read.
    for (const seat of finished ? [...members].sort(byShare) : members) {
      const row = before.get(seat.seat) ?? buildRow();
      const [badge, percent] = [badges.get(seat.seat), percents.get(seat.seat) ?? 0];
      const moved = !seat.left && seat.team !== teamOf(seat) ? seat.team : null;
      this.#rows.set(seat.seat, row);
      setAttribute(row.element, "class", `member ${badge?.colour}`);
      setAttribute(row.element, "data-status", seat.status === "frozen" ? "frozen" : null);
      redraw(row.badge, badge, () => badgeMark(badge));
      redraw(row.next, moved, () => typeof moved === "number" && tag(`Next round: ${teamName(moved)}`));
      setText(row.status, statusOf(seat, view, percent));
      row.bar.hidden = !finished || typeof seat.opened !== "number";
      setProgress(row.bar, percent);
      drawEnds(row, seat);
    }
    arrange(
      this.element,
      [...this.#rows.values()].map((row) => row.element),
    );
  }
}

/** @type {(a: Seat, b: Seat) => number} */
const byShare = (a, b) => (b.opened ?? -1) - (a.opened ?? -1);

/** @type {(seat: Seat, view: View, percent: number) => string} */
function statusOf(seat, { room }, percent) {
  if (!inRound(seat)) return room.phase === "waiting" || seat.sitting_out ? "" : "Next round";
  if (seat.status === "frozen") return "Frozen";
  if (typeof seat.opened !== "number" || room.phase === "countdown") return "";
  return isRunning(room) ? plural(seat.opened, "cell") : `${plural(seat.opened, "cell")} · ${percent}%`;
}

function buildRow() {
  const badge = h("span", { class: "member-badge" });
  const who = h("span", { class: "member-who" });
  const status = h("span", { class: "member-status" });
  const next = h("span", { class: "member-next" });
  const action = h("span", { class: "member-action" });
  const bar = track(0);
  return {
    element: h("li", {}, badge, who, status, bar, next, action),
    badge,
    who,
    status,
    next,
    action,
    bar,
  };
}
