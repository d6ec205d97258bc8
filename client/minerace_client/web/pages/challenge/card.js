// The run to beat, over a covered board.

import { Thumbnail } from "../../board/thumbnail.js";
import { h } from "../../core/dom.js";
import { kindText, seconds } from "../../core/format.js";
import { markText, runBoardText } from "../../parts/challenges/words.js";
import { playerName, tag } from "../../parts/racer.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Run } from "../../net/challenges.js" */

/**
 * @param {Run} run
 * @param {{heading: Content, when: Content, kind?: Content}} words `when` ends the line that describes the run.
 * @param {AbortSignal} signal
 * @param {...Content} rest
 */
export function runCard(run, { heading, when, kind }, signal, ...rest) {
  const covered = new Thumbnail(signal);
  const picture = h("div", { class: "challenge-board" }, covered.element, h("b", {}, markText(run)));
  picture.style.setProperty("--shape", `${run.width / run.height}`);
  const feat =
    run.status === "won"
      ? `To beat: cleared in ${seconds(run.time_ms)}`
      : `To beat: ${run.progress}% of the way`;
  const words = h(
    "div",
    { class: "stack" },
    h(
      "p",
      { class: "row" },
      tag("Challenge", "accent"),
      run.no_guess && tag(kindText(true)),
      kind,
      run.assisted && tag("Assisted: undo or hint used", "warn"),
      run.known && tag("The board may have been known", "warn"),
    ),
    h("h1", {}, heading),
    h("p", {}, h("b", {}, runBoardText(run)), h("br"), feat, when),
    ...rest,
  );
  covered.show(run, null);
  return h("div", { class: "card challenge" }, picture, words);
}

/** @param {Run} run */
export const dare = ({ name }) => ["Can you beat ", playerName(name), "?"];

/** @param {Run} run */
export function terms({ on_mine, status }) {
  return h(
    "p",
    { class: "muted" },
    "You get the same mines and the same opening, and their run moves beside you as a progress bar. ",
    status !== "won" && "Get further than they did to win. ",
    on_mine === "freeze" ? "A mine freezes you for ten seconds. " : "A mine puts you out. ",
    "Afterwards you can watch both replays side by side.",
  );
}
