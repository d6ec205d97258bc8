// The card that says how things stand for this visitor, and what they can do next.

import { button, linkButton } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { modeOf } from "../../net/modes.js";
import { canStillMove, inRound, isHost, isRacing, isRunning, ownSeat, seatAt } from "../../net/view.js";
import { nextRoundLine, startsByItself } from "../../parts/event/next-round.js";
import { gameLinks } from "../../parts/game-links.js";
import { playerName } from "../../parts/racer.js";
import { rankedNote } from "../../parts/ranked.js";
import { HeadToHead } from "../../parts/records/versus.js";
import { resultWords } from "../../parts/results/result-words.js";
import { podium, seriesFacts } from "../../parts/results/series.js";
import { byTeam } from "../../parts/teams/teams.js";
import { dailyOffer, dailyWords } from "./daily.js";
import { nextDuel } from "./entry.js";
import { statusWords } from "./status-words.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Seat, View } from "../../net/protocol.js" */
/** @import { Presence } from "./presence.js" */

// On a phone this card appears where the board was, and a last tap must not start the next round.
const SETTLE_MS = 600;

export class Outcome {
  #words = h("div", { class: "stack outcome-words" });
  #actions = h("div", { class: "stack" });
  #headToHead = new HeadToHead();
  element = h(
    "section",
    { class: "card room-outcome", "aria-label": "This round" },
    this.#words,
    this.#actions,
    // Last, since it arrives late and must not move the buttons.
    this.#headToHead.element,
  );
  #presence;
  #review;

  /**
   * @param {Presence} presence
   * @param {HTMLElement} review
   * @param {AbortSignal} signal
   */
  constructor(presence, review, signal) {
    this.#words.after(nextRoundLine(presence.session, signal));
    this.#presence = presence;
    this.#review = review;
  }

  /** @param {View} view */
  update(view) {
    const { room, seats } = view;
    const seat = ownSeat(view);
    const racing = isRacing(view);
    if (this.element.hidden && !racing) {
      this.element.classList.add("settling");
      setTimeout(() => this.element.classList.remove("settling"), SETTLE_MS);
    }
    this.element.hidden = racing;
    const stage = [
      room.phase,
      room.round,
      room.game,
      room.host,
      room.spectators,
      seat?.seat,
      seat?.status,
      seat?.sitting_out,
    ];
    redraw(this.#words, [stage, seat?.ranked, seat?.unranked, room.teams, seriesFacts(view)], () =>
      this.#say(view, seat),
    );
    this.#headToHead.update(view);
    const marks = seats.map((it) => [it.name, it.ready, it.left, it.sitting_out, it.online]);
    const waiting = [room.next_round_at, room.held, room.auto_start_ms];
    redraw(
      this.#actions,
      [stage, marks, waiting, room.series, this.#presence.maySit(view), room.next_known, room.teams],
      () => this.#offer(view, seat),
    );
  }

  /**
   * @param {View} view
   * @param {Seat | undefined} seat
   * @returns {Content}
   */
  #say(view, seat) {
    const { room } = view;
    if (room.day) return dailyWords(view, seat);
    const [headline, detail] = room.phase === "finished" ? resultWords(view, seat) : statusWords(view, seat);
    return [
      room.match && room.round > 0 && h("small", { class: "muted" }, `Game ${room.round}`),
      h("h2", {}, headline),
      detail && h("p", { class: "muted" }, detail),
      seat && room.phase === "finished" && rankedNote(room, seat),
      this.#review,
      room.phase === "finished" && room.series?.over && podium(room.series, byTeam(view).seats),
      room.phase === "finished" &&
        modeOf(room).hosted &&
        room.series?.over &&
        room.series.id &&
        h("a", { href: `s/${room.series.id}`, target: "_blank" }, "The series’ results, to keep or share"),
    ];
  }

  /**
   * @param {View} view
   * @param {Seat | undefined} seat
   * @returns {Content}
   */
  #offer(view, seat) {
    const { room } = view;
    if (room.day) return dailyOffer(room, seat);
    const mode = modeOf(room);
    const presence = this.#presence;
    const racer = seat && inRound(seat) ? seat : undefined;
    const retry =
      isHost(view) &&
      mode.hosted &&
      mode.retry &&
      button("Retry this board", () => presence.run("start", { retry: true }), {
        kind: "small",
        title: "The same mines again, for practice: unranked, and no score",
      });
    return [
      presence.maySit(view) && button("Take a seat", () => presence.takeSeat(), { kind: "primary" }),
      room.challenge?.code &&
        room.game &&
        linkButton("Results and reply", `c/${room.challenge.code}`, {
          kind: "large primary",
          icon: "trophy",
        }),
      seat && mode.hosted && !isRunning(room) && this.#next(view, seat),
      seat?.sitting_out && button("Stop sitting out", () => presence.sitOut(false), { kind: "small quiet" }),
      mode.rated && racer && !canStillMove(racer) && nextDuel(room),
      room.game &&
        h(
          "div",
          { class: "row" },
          gameLinks(room.game, racer, mode.recorded ? "Compare replays" : "Replay"),
          retry,
        ),
      isHost(view) &&
        isRunning(room) &&
        button("End the round now", () => presence.run("end"), { kind: "small" }),
    ];
  }

  /**
   * @param {View} view
   * @param {Seat} seat
   */
  #next(view, seat) {
    const { room, seats } = view;
    if (!isHost(view)) {
      const toggleReady = () => this.#presence.send({ t: "ready", on: !seat.ready });
      const look = { kind: seat.ready ? "large" : "large primary", "aria-pressed": `${seat.ready}` };
      const host = seatAt(view, room.host);
      return [
        !seat.sitting_out && button("I’m ready", toggleReady, seat.ready ? { ...look, icon: "check" } : look),
        host &&
          !room.next_round_at &&
          h("small", { class: "muted" }, playerName(host.name), " starts the round."),
      ];
    }
    const others = seats.filter(
      (other) => other !== seat && other.player !== null && !other.left && !other.sitting_out,
    );
    const hold = () => this.#presence.send({ t: "hold", on: !room.held });
    return [
      button(startLabel(view), () => this.#presence.run("start"), {
        kind: room.challenge?.code && room.game ? "" : "large primary",
        icon: "flag",
      }),
      startsByItself(room) &&
        button(room.held ? "Resume the countdown" : "Hold the next round", hold, {
          icon: room.held ? "play" : "pause",
        }),
      others.length > 0 && h("small", { class: "muted" }, readiness(room, others)),
    ];
  }
}

/**
 * Those who are away are told apart, or a weekly game would wait for whoever has not come this week.
 * @type {(room: View["room"], others: Seat[]) => Content}
 */
function readiness(room, others) {
  const people = modeOf(room).shared ? "players" : "racers";
  /** @type {(seats: Seat[], state: string) => (string | HTMLElement)[]} */
  const are = (seats, state) =>
    seats.length > 1
      ? [`${seats.length} ${people} are ${state}.`]
      : [playerName(seats[0].name), ` is ${state}.`];
  const away = others.filter((seat) => !seat.online);
  const unready = others.filter((seat) => seat.online && !seat.ready);
  if (!away.length) return unready.length ? are(unready, "not ready yet") : "Everyone is ready.";
  if (away.length === others.length) return are(away, "away");
  return [unready.length ? are(unready, "not ready yet") : "Everyone here is ready.", " ", are(away, "away")];
}

/** @param {View} view */
function startLabel({ room }) {
  if (room.series?.over) return "New series";
  if (room.series?.played) return "Next round";
  if (modeOf(room).oneBoard) return room.phase === "waiting" ? "Start" : "Another board";
  if (room.phase === "waiting") return "Start race";
  if (room.challenge?.code) return "Practise this board";
  return modeOf(room).recorded ? "Try again" : "Rematch";
}
