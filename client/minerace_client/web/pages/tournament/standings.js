// Who is in: the list of entries, and then the standings. The organiser can withdraw anyone from here.

import { button, iconButton, table } from "../../core/ui/controls.js";
import { arrange, h, redraw, setText } from "../../core/dom.js";
import { ownPlayer } from "../../net/following.js";
import { kindTag, playerName, tag } from "../../parts/racer.js";
import { askToWithdraw } from "../../parts/tournament/withdrawing.js";

/** @import { Link } from "../../net/link.js" */
/** @import { Entrant, Tournament } from "../../net/tournaments.js" */

const FIRST_ROWS = 16;

export class Standings {
  #heading = h("h2");
  #body = h("div");
  #more = button("", () => ((this.#all = true), this.#redraw()), { kind: "quiet small" });
  element = h(
    "section",
    { class: "card tournament-standings", "aria-label": "Players" },
    this.#heading,
    this.#body,
    this.#more,
  );
  /** @type {Map<string, HTMLElement>} Kept, so that a press that spans a change still lands on its own row. */
  #rows = new Map();
  #all = false;
  #redraw = () => {};
  #link;

  /** @param {Link | undefined} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Tournament} tournament */
  update(tournament) {
    this.#redraw = () => this.update(tournament);
    const { standings, phase, rounds, organiser } = tournament;
    const reader = ownPlayer();
    const manages = phase !== "finished" && organiser.player === reader;
    setText(this.#heading, rounds ? "Standings" : `Players: ${standings.length}`);
    redraw(this.#body, [rounds, manages, standings.length > 0], () => emptyTable(tournament, manages));
    const shown = standings.filter((it, index) => this.#all || index < FIRST_ROWS || it.player === reader);
    this.#rows = new Map(shown.map(({ player }) => [player, this.#rows.get(player) ?? h("tr")]));
    const rows = [...this.#rows.values()];
    shown.forEach((entrant, index) =>
      redraw(rows[index], [entrant, phase, reader], () => this.#cells(tournament, entrant, manages)),
    );
    const body = this.#body.querySelector("tbody");
    if (body) arrange(body, rows);
    this.#more.hidden = shown.length === standings.length;
    setText(this.#more, `Show all ${standings.length}`);
  }

  /**
   * @param {Tournament} tournament
   * @param {Entrant} entrant
   * @param {boolean} manages
   */
  #cells(tournament, entrant, manages) {
    const { player, name, rank, score, status } = entrant;
    const link = this.#link;
    const who = player.startsWith("deleted-")
      ? playerName(name)
      : h("a", { href: `p/${player}` }, playerName(name));
    const begun = tournament.rounds > 0;
    const stillIn =
      begun && status === "in" && tag(tournament.phase === "playing" ? "Still in" : "Unbeaten", "good");
    const tags = [
      player === ownPlayer() && tag("You", "accent"),
      kindTag(entrant),
      stillIn,
      status === "withdrawn" && tag("Withdrawn"),
    ];
    const remove =
      link &&
      status === "in" &&
      iconButton("close", `Withdraw ${name}`, () => void askToWithdraw(link, tournament, entrant));
    return [
      begun && h("td", { class: "rank" }, rank ?? "–"),
      h("td", {}, h("span", { class: "row" }, who, tags)),
      begun && h("td", { class: "figure" }, score),
      manages && h("td", { class: "tournament-remove" }, remove),
    ];
  }
}

/** @type {(tournament: Tournament, manages: boolean) => HTMLElement} */
function emptyTable({ standings, rounds, phase }, manages) {
  if (!standings.length)
    return h("p", { class: "muted" }, phase === "waiting" ? "Nobody has entered yet." : "Nobody entered.");
  const element = table("", rounds ? [["Place", "rank"], "Player", ["Won", "figure"]] : ["Player"], []);
  if (manages) element.tHead?.rows[0].append(h("td"));
  return element;
}
