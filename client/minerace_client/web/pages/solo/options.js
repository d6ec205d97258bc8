// How solo games are played and who may see them: the switches, and what holds for the game on show.

import { button, field, toggle } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, redraw } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { attempt } from "../../core/ui/notices.js";
import { preferences } from "../../core/preferences.js";
import { sharePanel } from "../../parts/invite.js";
import { linkStatus } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @import { SoloGame } from "./game.js" */

// From about here a quick player has made the next click before the last one's number has come.
const HIGH_PING_MS = 70;

export class Options {
  /** Suggests instant practice on a slow line, until the player has said yes or no. */
  offer = h("div", { class: "offer" });
  #facts = h("span", { class: "row" });
  #instant = toggle(false, (instant) => this.#choose({ instant }));
  #hidden = toggle(false, (hide_solo) => this.#choose({ hide_solo }));
  watch = button("Let someone watch", () => this.#shareWatchLink(), { kind: "small", icon: "eye" });
  #choosing = 0;
  #game;

  /** @param {SoloGame} game */
  constructor(game) {
    this.#game = game;
    this.switches = [
      field("Instant practice", this.#instant, "No lag, but unranked."),
      field("Hide my games", this.#hidden, "Unlisted, no watchers."),
    ];
    this.status = h("div", { class: "row" }, linkStatus(game.session), this.#facts);
  }

  /** @type {(room: Room, seat: Seat) => void} */
  update(room, seat) {
    const hidden = room.spectators === "off";
    if (!this.#choosing)
      [this.#instant.checked, this.#hidden.checked] = [preferences().instant === true, hidden];
    this.switches[0].hidden = !("instant" in room);
    this.watch.disabled = hidden;
    /** @type {[text: string | false, kind?: string][]} */
    const tags = [
      [hidden ? "Hidden" : "Public: anyone can watch"],
      [unrankedText(room, seat), room.instant ? "warn" : ""],
      [room.instant === true && !room.next_instant && "Instant ends with this board"],
      [room.watchers > 0 && plural(room.watchers, "watcher"), "accent"],
    ];
    redraw(this.#facts, tags, () => tags.map(([text, kind]) => text && tag(text, kind)));
    const slow = (this.#game.session.link.clock.steadyPingMs ?? 0) >= HIGH_PING_MS;
    // Once made, the offer stays: it must not come and go with the ping.
    const offered =
      preferences().instant === null && "instant" in room && (slow || this.offer.hasChildNodes());
    redraw(this.offer, offered, () => offered && this.#offer());
  }

  #offer() {
    const pingMs = Math.round(this.#game.session.link.clock.steadyPingMs ?? 0);
    const words = `Each reveal waits ${pingMs} ms for the server. Instant practice shows it at once, unranked.`;
    return h(
      "div",
      { class: "notice" },
      icon("bolt"),
      h("p", {}, words),
      button("Turn on", () => this.#choose({ instant: true }), { kind: "small primary" }),
      button("No thanks", () => this.#choose({ instant: false }), { kind: "small quiet" }),
    );
  }

  /** @param {{instant?: boolean, hide_solo?: boolean}} change */
  async #choose(change) {
    this.#choosing++;
    await attempt(() => this.#game.choose(change));
    this.#choosing--;
    this.#game.changed.emit(undefined);
  }

  #shareWatchLink() {
    const note = "Anyone with this link sees your board as you play.";
    openDialog(
      "Let someone watch",
      sharePanel(`r/${this.#game.session.view?.room.id}`, "Link to watch", note),
    );
  }
}

/** @type {(room: Room, seat: Seat) => string | false} */
function unrankedText(room, seat) {
  if (room.instant) return "Instant: unranked";
  if (room.from) return "Played on: unranked";
  return room.known ? "Known board: unranked" : seat.assisted && "Undo or hint: unranked";
}
