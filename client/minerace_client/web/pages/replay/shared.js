// A game on shared boards, as a race between the teams that played them.

import { h } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { kindTag, playerName } from "../../parts/racer.js";
import { badgeMark, badgesOf } from "../../parts/teams/badges.js";
import { boardName, shares } from "../../parts/teams/teams.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Game, Move, Racer } from "../../net/games.js" */

/**
 * One racer for each board. A team has all its members' moves, and the seat of one of them.
 * @param {Game} game
 * @param {Racer} chosen Their team has their seat, so that the page keeps its address.
 * @returns {Racer[]}
 */
export function racersOf(game, chosen) {
  if (!game.runs?.length) return game.seats;
  return game.runs.map(({ team, seats, moves }) => {
    const members = game.seats.filter((racer) => seats.includes(racer.seat));
    return {
      ...(members.includes(chosen) ? chosen : members[0]),
      ...{ player: null, bot: false, level: null, members, moves },
      name: boardName(game, team),
      clicks: members.reduce((sum, member) => sum + member.clicks, 0),
    };
  });
}

/**
 * Who made a move, where a board was shared.
 * @type {(racer: Racer, move: Move) => Content}
 */
export function mover({ members = [] }, [, , , seat]) {
  const member = members.find((it) => it.seat === seat);
  if (!member) return null;
  const badge = badgeMark(badgesOf(members).get(member.seat));
  return h("span", { class: "replay-mover" }, badge, " ", playerName(member.name));
}

/**
 * The rows under a team's in the table of results, the largest share first.
 * @param {Racer} team
 * @param {(racer: Racer) => HTMLElement} nameOf
 */
export function memberRows({ members = [] }, nameOf) {
  const [badges, percents] = [badgesOf(members), shares(members)];
  return [...members]
    .sort((a, b) => (b.opened ?? 0) - (a.opened ?? 0))
    .map((member) => {
      const who = [badgeMark(badges.get(member.seat)), nameOf(member), kindTag(member)];
      const share = `${plural(member.opened ?? 0, "cell")} · ${percents.get(member.seat)}%`;
      return h(
        "tr",
        { class: "replay-member" },
        h("th", { scope: "row" }, h("span", { class: "lane-who" }, who)),
        h("td", { class: "figure", colspan: 3 }, `Opened ${share}`),
        h("td", { class: "figure" }, member.clicks),
        h("td"),
      );
    });
}
