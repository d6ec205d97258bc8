// How a player stands against the visitor, and against those whom they race most.

import { card, table } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { racerLabel } from "../../parts/racer.js";

/** @typedef {import("../../parts/records/versus.js").Versus & {player: string, name: string, bot?: boolean}} Rival */

/** @type {[string, string][]} */
const FIGURES = ["Won", "Lost", "Drawn"].map((heading) => [heading, "figure"]);

/**
 * @param {Rival[]} rivals
 * @param {Rival | null} visitor
 */
export function rivalsCard(rivals, visitor) {
  const all = [visitor, ...rivals.filter((rival) => rival.player !== visitor?.player)];
  const rows = all.flatMap((it) => (it && it.wins + it.losses + it.draws ? [row(it, it === visitor)] : []));
  return rows.length ? card("Head to head", table("ranking", ["Against", ...FIGURES], rows)) : null;
}

/**
 * @param {Rival} rival
 * @param {boolean} own
 */
function row(rival, own) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("a", { href: `p/${rival.player}` }, racerLabel(rival, own))),
    [rival.wins, rival.losses, rival.draws].map((count) => h("td", { class: "figure" }, count)),
  );
}
