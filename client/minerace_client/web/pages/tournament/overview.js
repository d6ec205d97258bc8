// The page of a tournament, for its organiser, its players and anyone else.

import { button, linkButton } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { h, redraw, setText } from "../../core/dom.js";
import { ownPlayer } from "../../net/following.js";
import { isStillIn, tournamentPath } from "../../net/tournaments.js";
import { invitePanel, sharePanel } from "../../parts/invite.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { playerName } from "../../parts/racer.js";
import { dayText } from "../../parts/records/day.js";
import { situation } from "../../parts/tournament/situation.js";
import { Status } from "../../parts/tournament/status.js";
import { Tree } from "../../parts/tournament/tree.js";
import { formatText } from "../../parts/tournament/words.js";
import { Actions } from "./actions.js";
import { BracketCard } from "./bracket-card.js";
import { drawPodium } from "./podium.js";
import { Standings } from "./standings.js";

/** @import { Tournament } from "../../net/tournaments.js" */
/** @typedef {{session: import("../../net/session.js").Session, following: import("../../net/following.js").Following}} Live */

export class Overview {
  #title = h("bdi");
  #facts = h("p", { class: "muted" });
  #buttons = h("div", { class: "row" });
  #status = new Status();
  #podium = h("div", { class: "tournament-podium" });
  #invite = h("section", { class: "card", "aria-label": "Invite" });
  #bracket = new BracketCard();
  #kept = h("p", { class: "muted" });
  #standings;
  #actions;
  #live;

  /** @param {Live | null} live Null for results that can no longer change. */
  constructor(live) {
    this.#live = live;
    this.#actions = new Actions(live);
    this.#standings = new Standings(live?.session.link);
    this.element = [
      live && stopNotice(live.session),
      h(
        "header",
        { class: "row spread tournament-header" },
        h("div", {}, h("h1", {}, this.#title), this.#facts),
        h("div", { class: "row" }, this.#buttons, live && linkStatus(live.session)),
      ),
      h(
        "div",
        { class: "tournament-top" },
        h(
          "section",
          { class: "card", "aria-label": "How it stands" },
          this.#status.element,
          this.#podium,
          this.#actions.element,
        ),
        this.#invite,
      ),
      this.#bracket.element,
      this.#standings.element,
      this.#kept,
    ];
  }

  /**
   * @param {Tournament} tournament
   * @returns {string} The tab's title.
   */
  update(tournament) {
    const { id, title, phase, organiser, expires_at } = tournament;
    const [tree, reader] = [new Tree(tournament), ownPlayer()];
    const invite = phase === "waiting" ? this.#live?.following.invite : null;
    const now = this.#live?.session.link.clock.now() ?? 0;
    const said = situation(tree, reader, { now, nextAt: this.#live?.session.view?.room.match?.next_at });
    setText(this.#title, title);
    redraw(this.#facts, organiser.name, () => [formatText(tournament), " · by ", playerName(organiser.name)]);
    redraw(this.#buttons, [phase, invite], () => buttons(tournament, invite));
    this.#status.update(said, now);
    drawPodium(this.#podium, tournament);
    this.#actions.update(tournament, said);
    redraw(
      this.#invite,
      invite,
      () => invite && [h("h2", {}, "Invite players"), invitePanel(invite, { page: "t" })],
    );
    this.#bracket.update(tree);
    this.#standings.update(tournament);
    redraw(this.#kept, [id, phase, expires_at], () => keptText(tournament));
    return phase === "playing" && isStillIn(tournament, reader) ? `${said.headline} · ${title}` : title;
  }
}

/** @type {(tournament: Tournament, invite?: string | null) => import("../../core/dom.js").Content} */
function buttons({ id, phase, matches }, invite) {
  const share = () =>
    openDialog("Share", sharePanel(`t/${id}`, "Link to follow", "It shows the bracket and the results."));
  const csv = `api/${tournamentPath(id)}.csv`;
  const file = { kind: "small", icon: /** @type {const} */ ("download"), download: "" };
  return [
    linkButton("Big screen", `t/${invite ?? id}?screen=1`, {
      kind: "small",
      icon: "screen",
      target: "_blank",
    }),
    phase !== "waiting" && button("Share", share, { kind: "small", icon: "link" }),
    phase === "finished" && linkButton("Standings CSV", csv, file),
    phase === "finished" && matches.length > 0 && linkButton("Matches CSV", `${csv}?table=matches`, file),
  ];
}

/** @param {Tournament} tournament */
function keptText({ phase, starts_at, expires_at, matches }) {
  if (!expires_at) return "";
  const replays = matches.some((it) => it.games.length) ? " Replays may expire sooner." : "";
  if (phase === "finished") return `This page is kept until ${dayText(expires_at)}.${replays}`;
  return phase === "waiting" && !starts_at
    ? `It is called off unless it starts by ${dayText(expires_at)}.`
    : "";
}
