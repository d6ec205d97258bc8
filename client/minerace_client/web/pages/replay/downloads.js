// A finished game as files, and what is needed to check it.

import { button, card, linkButton } from "../../core/ui/controls.js";
import { h, redraw } from "../../core/dom.js";
import { toast } from "../../core/ui/notices.js";
import { copy } from "../../core/sharing.js";
import { gamePath } from "../../net/games.js";

/** @import { Game, Racer } from "../../net/games.js" */

/** @param {Game} game */
export function downloads(game) {
  const row = h("div", { class: "row" });
  /** @type {(label: string, ending: string) => HTMLElement} */
  const file = (label, ending) =>
    linkButton(label, `api/${gamePath(game.id)}${ending}`, {
      kind: "small",
      icon: "download",
      download: true,
    });
  /** @param {Racer} racer Whose replay is offered. */
  const draw = ({ seat }) =>
    redraw(row, seat, () => [
      file("Replay (EVF)", `.evf?seat=${seat}`),
      file("Board (MBF)", ".mbf"),
      file("Board (text)", ".txt"),
    ]);
  return { element: card("Download and check", row, proof(game)), draw };
}

/** @param {Game} game */
function proof({ id, seed, commitment, imported_from }) {
  const command = `minerace verify ${new URL(`g/${id}`, document.baseURI)}`;
  /** @type {(term: string, value: string | null) => HTMLElement[]} */
  const entry = (term, value) => (value ? [h("dt", {}, term), h("dd", {}, h("code", {}, value))] : []);
  const origin = imported_from ? "This game came from a file" : "This board was a given layout";
  const copyCommand = async () => (await copy(command)) && toast("Command copied");
  return [
    h(
      "p",
      { class: "muted" },
      seed === null
        ? `${origin}, so it has no seed. The command checks the moves against the result.`
        : "The commitment was published before the round. The command checks the seed against it, " +
            "the mines against the seed, and the moves against the result.",
    ),
    h(
      "dl",
      { class: "replay-proof" },
      entry("Seed", seed),
      entry("Commitment", commitment),
      entry("Command", command),
    ),
    h("div", { class: "row" }, button("Copy the command", copyCommand, { kind: "small", icon: "copy" })),
  ];
}
