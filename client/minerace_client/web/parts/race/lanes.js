// The standings: a lane for each racer or team, in order, with a bar that runs towards the finish.

import { arrange, h, redraw, setAttribute, setText } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { inRound, isRunning } from "../../net/view.js";
import { delayTag, delayWords } from "../event/delays.js";
import { racerColour, racerLabel, setProgress, statusText, tag, track } from "../racer.js";
import { roundPlaces } from "../results/places.js";
import { Members } from "../teams/members.js";
import { byTeam } from "../teams/teams.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Seat, View } from "../../net/protocol.js" */

const CROWD = 8;
// How many lanes a phone shows above the board.
const LEADERS = 3;
// Places in a crowd change on every update, which is faster than anyone can read.
const CROWD_REDRAW_MS = 400;

export class Lanes {
  element = h("ol", { class: "lanes" });
  /** @type {Map<number, ReturnType<typeof buildLane>>} */
  #lanes = new Map();
  #action;
  #places;
  /** @type {View | null} */
  #latest = null;
  #timer = 0;

  /**
   * @param {(seat: Seat, view: View) => Content} [action] A control for the end of a lane, or of a member's row.
   * @param {typeof roundPlaces} [places]
   */
  constructor(action, places = roundPlaces) {
    this.#places = places;
    this.#action = action;
  }

  /** @param {View} view */
  update(view) {
    const { shared, oneBoard } = modeOf(view.room);
    const crowd = !shared && view.seats.length > CROWD;
    this.element.classList.toggle("shared", shared);
    this.element.classList.toggle("together", oneBoard);
    this.element.classList.toggle("crowd", crowd);
    const mayWait = crowd && view.room.phase === "playing" && view === this.#latest;
    this.#latest = view;
    if (mayWait) this.#timer ||= setTimeout(() => this.#drawAll(view), CROWD_REDRAW_MS);
    else this.#drawAll(view);
  }

  /** @param {View} view */
  #drawAll(view) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const before = this.#lanes;
    this.#lanes = new Map();
    const field = byTeam(view);
    for (const { seat, place } of this.#places(field)) {
      const lane = before.get(seat.seat) ?? buildLane(seat);
      this.#lanes.set(seat.seat, lane);
      this.#draw(lane, seat, field, place);
      if (!seat.members) lane.members.element.remove();
      else if (!lane.members.element.parentElement) lane.element.append(lane.members.element);
      lane.members.update(seat.members ?? [], view, (row, member) => this.#drawEnds(row, member, view));
    }
    const own = [...this.#lanes.keys()].indexOf(field.you?.seat ?? -1);
    this.element.classList.toggle("trailing", own >= LEADERS);
    arrange(
      this.element,
      [...this.#lanes.values()].map((lane) => lane.element),
    );
  }

  /**
   * @param {ReturnType<typeof buildLane>} lane
   * @param {Seat} seat
   * @param {View} view
   * @param {number | null} place
   */
  #draw(lane, seat, view, place) {
    setAttribute(lane.element, "data-status", seat.status);
    lane.element.classList.toggle("mine", seat.seat === view.you?.seat);
    lane.element.classList.toggle("away", !seat.members && isAway(seat));
    setText(lane.place, `${place ?? ""}`);
    setText(lane.status, statusText(seat, view.room));
    setProgress(lane.bar, seat.progress);
    this.#drawEnds(lane, seat, view);
  }

  /**
   * The name with its tags, and the control.
   * @param {import("../teams/members.js").Ends} lane
   * @param {Seat} seat
   * @param {View} view
   */
  #drawEnds(lane, seat, view) {
    const { room, you } = view;
    const team = Boolean(seat.members);
    const mine = seat.seat === you?.seat && (!team || modeOf(room).teams);
    const running = isRunning(room);
    const host = !team && seat.seat === room.host && modeOf(room).hosted && !running;
    const away = isAway(seat);
    const left = seat.left && (modeOf(room).shared || !/^(Left|Removed)/.test(statusText(seat, room)));
    const ready = seat.ready && !running;
    const delays = delayWords(seat, room);
    const sitting = seat.sitting_out && !seat.left && !(running && inRound(seat));
    const marks = [mine, host, away, left, ready, delays, sitting];
    const label = () => {
      const element = racerLabel(seat, mine);
      element.append(delayTag(delays.brief, "delay-brief"));
      return element;
    };
    redraw(lane.who, [seat.name, marks, seat.rating, seat.rating_change], () => [
      label(),
      delays.full.map((words) => delayTag(words, "delay-full")),
      host && tag("Host"),
      sitting && tag("Sitting out"),
      left && tag("Left"),
      away && tag("Away", "warn"),
      ready && tag("Ready", "good"),
      seat.rating !== null && tag(ratingText(seat.rating, seat.rating_change)),
    ]);
    const facts = [seat.name, seat.left, room.host, you?.seat, team && room.phase];
    redraw(lane.action, facts, () => this.#action?.(seat, view));
  }
}

/** @param {Seat} seat */
const isAway = (seat) => !seat.online && !seat.left && seat.player !== null;

/** @param {Seat} seat */
function buildLane(seat) {
  const place = h("span", { class: "lane-place" });
  const who = h("span", { class: "lane-who" });
  const status = h("span", { class: "lane-status" });
  const action = h("span", { class: "lane-action" });
  const bar = track(0);
  const element = h("li", { class: `lane ${racerColour(seat.seat)}` }, place, who, status, bar, action);
  return { element, place, who, status, action, bar, members: new Members() };
}

/** @type {(rating: number, change: number | null) => string} */
function ratingText(rating, change) {
  const moved = change === null ? "" : ` ${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
  return `Rated ${Math.round(rating)}${moved}`;
}
