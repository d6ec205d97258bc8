import { api } from "../../core/api.js";
import { card } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { boardText, plural } from "../../core/format.js";
import { icon } from "../../core/ui/icons.js";
import { asRefusal } from "../../core/refusal.js";
import { empty } from "../../core/ui/states.js";
import { every } from "../../core/timers.js";
import { modeOf } from "../../net/modes.js";
import { playerName, racerColour, tag, track } from "../../parts/racer.js";
import { boardName } from "../../parts/teams/teams.js";

/** @import { Room, Seat } from "../../net/protocol.js" */
/** @typedef {Room & {seats: Pick<Seat, "name" | "status" | "progress" | "level" | "team">[]}} Listing */

const REFRESH_MS = 3000;
const GAMES_SHOWN = 5;
const RACERS_NAMED = 2;
const PHASES = { waiting: "In the lobby", finished: "Finished", paused: "Paused" };

/** @param {AbortSignal} signal */
export function liveGames(signal) {
  const body = h("div", { class: "grow" });
  const element = card("Live now", body);
  element.hidden = true;
  let asking = false;
  async function refresh() {
    if (asking) return;
    asking = true;
    try {
      /** @type {{rooms: Listing[]}} */
      const { rooms } = await api(`rooms?limit=${GAMES_SHOWN * 4}`, signal);
      const shown = rooms.filter(isWorthWatching).slice(0, GAMES_SHOWN);
      redraw(body, shown, () => h("ul", { class: "live-games" }, shown.map(listing)));
      element.hidden = shown.length === 0;
    } catch (error) {
      const { message } = asRefusal(error);
      redraw(body, message, () => empty("warning", message));
      element.hidden = false;
    }
    asking = false;
  }
  refresh();
  every(REFRESH_MS, () => document.hidden || refresh(), signal);
  return element;
}

/**
 * A board that one player has finished shows only its solution, and may just have been sent as a challenge.
 * @param {Listing} room
 */
const isWorthWatching = ({ spectators, phase, seats }) =>
  spectators !== "off" && (phase !== "finished" || seats.length > 1);

/** @param {Listing} room */
function listing(room) {
  const { oneBoard, teams, title } = modeOf(room);
  const racers = teams ? teamsOf(room) : room.seats.map((seat, index) => ({ ...seat, index }));
  const leading = racers.sort((a, b) => b.progress - a.progress).slice(0, RACERS_NAMED);
  const names = leading.flatMap((seat, place) => [
    place > 0 && h("span", { class: "muted" }, oneBoard ? "with" : "vs"),
    seat.level !== null && h("span", { role: "img", "aria-label": "Computer" }, icon("robot")),
    playerName(seat.name),
  ]);
  const more = racers.length - leading.length;
  const phase = PHASES[/** @type {keyof PHASES} */ (room.phase)];
  const bars = leading
    .slice(0, oneBoard ? 1 : RACERS_NAMED)
    .map((seat) => track(seat.progress, racerColour(seat.index)));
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
        room.title ? h("b", {}, h("bdi", {}, room.title)) : title,
        ` · ${boardText(room)}`,
        teams && ` · ${plural(room.seats.length, "player")}`,
        room.watchers > 0 && ` · ${room.watchers} watching`,
      ),
      h("span", { class: "live-state" }, phase ? tag(phase) : bars),
    ),
  );
}

/** @param {Listing} room */
function teamsOf(room) {
  return [...new Set(room.seats.map(({ team }) => team ?? 0))].sort().map((index) => {
    const progress = Math.max(...room.seats.map((seat) => (seat.team === index ? seat.progress : 0)));
    return { name: boardName(room, index), level: null, progress, index };
  });
}
