// Taking oneself or someone else out of a tournament, after saying what that costs.

import { ask } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { isolated } from "../../core/format.js";
import { ownPlayer } from "../../net/following.js";

/** @import { Link } from "../../net/link.js" */
/** @import { Entrant, Tournament } from "../../net/tournaments.js" */

/**
 * @param {Link} link
 * @param {Tournament} tournament
 * @param {Entrant} entrant
 */
export function askToWithdraw(link, { id, phase }, { player, name }) {
  const own = player === ownPlayer();
  const begun = phase === "playing";
  const cost = own
    ? begun
      ? "You lose your present or next match, and cannot come back."
      : "You can enter again until it starts."
    : begun
      ? "They lose their present or next match, and cannot come back."
      : "They leave the list, and cannot enter again.";
  const title = own ? "Withdraw from the tournament?" : `Withdraw ${isolated(name)}?`;
  const submit = () => link.request({ t: "withdraw", tournament: id, ...(own ? {} : { player }) });
  return ask({ title, action: "Withdraw", submit }, h("p", {}, cost));
}
