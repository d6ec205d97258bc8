// A tournament on a projector: how to enter, then its running matches and their part of the bracket, then its podium.

import { fill, h, redraw } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { attempt } from "../../core/ui/notices.js";
import { ownPlayer } from "../../net/following.js";
import { Session } from "../../net/session.js";
import { liveMatches } from "../../net/tournaments.js";
import { bodyClass } from "../../parts/body-class.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { playerName } from "../../parts/racer.js";
import { screenHeader } from "../../parts/screen/header.js";
import { joinPanel } from "../../parts/screen/join.js";
import { Bracket } from "../../parts/tournament/bracket.js";
import { situation } from "../../parts/tournament/situation.js";
import { Status } from "../../parts/tournament/status.js";
import { Tree } from "../../parts/tournament/tree.js";
import { formatText } from "../../parts/tournament/words.js";
import { Feed } from "./feed.js";
import { drawPodium } from "./podium.js";

/** @import { Tournament } from "../../net/tournaments.js" */

const DEPTH = 3;
const NEXT_PART_MS = 8000;
const MOST_NAMES = 36;
const OWN_MATCH =
  "This browser is playing, so its match is hidden. To show it, open this page in a private window.";

export class Screen {
  #heading = h("div", { class: "screen-heading" });
  #join = h("div", { class: "tournament-join" });
  #podium = h("div", { class: "tournament-podium" });
  #ownMatch = h("p", { class: "notice" }, OWN_MATCH);
  #status = new Status();
  #entrants = h("div", { class: "tournament-entrants" });
  #bracket = new Bracket(DEPTH);
  #feeds;
  #live;

  /**
   * @param {import("./overview.js").Live | null} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    this.#live = live;
    // A connection watches one room.
    this.#feeds = live ? [live.session, new Session(signal)].map((it) => new Feed(it, signal)) : [];
    this.#bracket.element.setAttribute("inert", "");
    this.main = h(
      "div",
      { class: "screen-main" },
      this.#join,
      this.#podium,
      this.#feeds.map((it) => it.element),
    );
    this.element = h(
      "div",
      { class: "screen tournament-screen" },
      screenHeader(this.#heading, live && linkStatus(live.session)),
      this.main,
      h(
        "div",
        { class: "tournament-aside" },
        live && stopNotice(live.session),
        this.#status.element,
        this.#ownMatch,
        this.#entrants,
        this.#bracket.element,
      ),
    );
    bodyClass("big-screen", signal)(true);
  }

  /**
   * @param {Tournament} tournament
   * @returns {string} The tab's title.
   */
  update(tournament) {
    const { title, phase, rounds, standings, winner } = tournament;
    const tree = new Tree(tournament);
    const invite = phase === "waiting" ? this.#live?.following.invite : null;
    this.element.dataset.phase = phase;
    redraw(this.#heading, title, () => [
      h("h1", {}, h("bdi", {}, title)),
      h("p", { class: "muted" }, formatText(tournament)),
    ]);
    redraw(this.#join, invite, () => {
      if (invite) attempt(async () => fill(this.#join, await joinPanel(invite, "t")));
      return null;
    });
    this.#join.hidden = !invite;
    this.#status.update(situation(tree, undefined), this.#live?.session.link.clock.now() ?? 0);
    const names = phase === "waiting" ? standings.map((it) => it.name) : null;
    redraw(this.#entrants, names, () => names && entrants(names));
    drawPodium(this.#podium, tournament);
    this.#bracket.element.hidden = !rounds;
    if (rounds) this.#bracket.update(tree, this.#part(tree));
    this.#chooseMatches(tournament);
    this.main.hidden =
      !invite && !winner && (phase !== "playing" || this.#feeds.every((it) => it.element.hidden));
    return title;
  }

  /**
   * Each part of the bracket that has an open match takes its turn.
   * @param {Tree} tree
   */
  #part(tree) {
    const { matches, rounds, phase } = tree.tournament;
    // Rounds that are over are left out, which leaves more room for the names.
    const last = { round: Math.max(1, rounds - 1), section: 0 };
    const open = matches
      .filter((it) => !it.decided && it.round < last.round)
      .map((it) => this.#bracket.partWith(tree, it));
    const parts = [...new Map(open.map((part) => [JSON.stringify(part), part])).values()];
    const turn = phase === "playing" ? Math.floor(performance.now() / NEXT_PART_MS) : 0;
    return parts[turn % parts.length] ?? last;
  }

  /** @param {Tournament} tournament */
  #chooseMatches(tournament) {
    const running = liveMatches(tournament).reverse();
    // To a browser that holds a seat the server shows that player's own cells, which the room must not see.
    const shown = running.filter((it) => !it.players.includes(ownPlayer() ?? ""));
    this.#ownMatch.hidden = shown.length === running.length;
    for (const feed of this.#feeds) {
      const taken = this.#feeds.filter((it) => it !== feed).map((it) => it.room);
      feed.choose(shown.flatMap(({ room }) => (room && !taken.includes(room) ? room : [])));
    }
  }
}

/** @param {string[]} names In order of entry. The latest come first, so that whoever enters sees it. */
function entrants(names) {
  const items = names
    .slice(-MOST_NAMES)
    .reverse()
    .map((name) => h("li", {}, playerName(name)));
  return [
    h("h3", {}, names.length ? plural(names.length, "player") : "Nobody has entered yet"),
    h("ul", {}, items),
    names.length > MOST_NAMES && h("p", { class: "muted" }, `and ${names.length - MOST_NAMES} more`),
  ];
}
