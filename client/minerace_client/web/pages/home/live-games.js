import { api } from "../../core/api.js";
import { card } from "../../core/controls.js";
import { h, redraw } from "../../core/dom.js";
import { boardText } from "../../core/format.js";
import { icon } from "../../core/icons.js";
import { asRefusal } from "../../core/refusal.js";
import { empty, loading } from "../../core/states.js";
import { every } from "../../core/timers.js";
import { modeOf } from "../../net/modes.js";
import { playerName, racerColour, tag, track } from "../../parts/racer.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @typedef {Room & {seats: Pick<Seat, "name" | "status" | "progress" | "level">[]}} Listing */

const REFRESH_MS = 3000;
const GAMES_SHOWN = 5;
const RACERS_NAMED = 2;
const PHASES = { waiting: "In the lobby", finished: "Finished", paused: "Paused" };

/** @param {AbortSignal} signal */
export function liveGames(signal) {
  const body = h("div", { class: "grow" }, loading());
  let asking = false;
  async function refresh() {
    if (asking) return;
    asking = true;
    try {
      /** @type {{rooms: Listing[]}} */
      const { rooms } = await api(`rooms?limit=${GAMES_SHOWN * 4}`, signal);
      const shown = rooms.filter((room) => room.spectators !== "off").slice(0, GAMES_SHOWN);
      redraw(body, shown, () =>
        shown.length
          ? h("ul", { class: "live-games" }, shown.map(listing))
          : empty("eye", "Nobody is playing just now. Start a race and it shows up here."),
      );
    } catch (error) {
      const { message } = asRefusal(error);
      redraw(body, message, () => empty("warning", message));
    }
    asking = false;
  }
  refresh();
  every(REFRESH_MS, () => document.hidden || refresh(), signal);
  return card("Live now", body);
}

/** @param {Listing} room */
function listing(room) {
  const leading = room.seats
    .map((seat, index) => ({ ...seat, index }))
    .sort((a, b) => b.progress - a.progress)
    .slice(0, RACERS_NAMED);
  const names = leading.flatMap((seat, place) => [
    place > 0 && h("span", { class: "muted" }, "vs"),
    seat.level !== null && h("span", { role: "img", "aria-label": "Computer" }, icon("robot")),
    playerName(seat.name),
  ]);
  const more = room.seats.length - leading.length;
  const phase = PHASES[/** @type {keyof PHASES} */ (room.phase)];
  const bars = leading.map((seat) => track(seat.progress, racerColour(seat.index)));
  return h(
    "li",
    {},
    h(
      "a",
      { href: `r/${room.id}` },
      h("span", { class: "live-names" }, names, more > 0 && tag(`+${more}`)),
      h(
        "small",
        { class: "muted" },
        `${modeOf(room).title} · ${boardText(room)}`,
        room.watchers > 0 && ` · ${room.watchers} watching`,
      ),
      h("span", { class: "live-state" }, phase ? tag(phase) : bars),
    ),
  );
}
