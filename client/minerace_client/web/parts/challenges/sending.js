// Turning a finished run into a challenge.

import { button } from "../../core/ui/controls.js";
import { openDialog } from "../../core/ui/dialog.js";
import { fill, h } from "../../core/dom.js";
import { icon } from "../../core/ui/icons.js";
import { announce, attempt } from "../../core/ui/notices.js";
import { asRefusal } from "../../core/refusal.js";
import { mayAnswer } from "../../net/challenges.js";
import { withLink } from "../../net/link.js";
import { sharePanel } from "../invite.js";
import { playerName } from "../racer.js";

/** @import { Challenge } from "../../net/challenges.js" */
/** @typedef {{game: string, seat: number}} Run */

const TITLE = "Challenge a friend";
const ANSWERS_OFFERED = 3;

/**
 * Send the visitor's own run, and show its link.
 * @param {Run} run
 * @param {boolean} won
 */
export async function sendRun(run, won) {
  try {
    await withLink(async (link) => {
      const { code } = await link.request({ t: "send_challenge", ...run });
      showSent(run, code, (await link.request({ t: "list_challenges" })).challenges);
    });
  } catch (error) {
    // While older nodes run, a win can still be raced by the game's own link.
    if (!won || asRefusal(error).reason !== "upgrade") throw error;
    showGameLink(run, "your recorded run");
  }
}

/**
 * For someone else's win. Its link names the game, and nobody hears how the race went.
 * @param {Run} run
 * @param {string} name
 * @param {string} kind Of button.
 */
export const passOnButton = (run, name, kind) =>
  button(TITLE, () => showGameLink(run, ["the run of ", playerName(name)]), { kind, icon: "link" });

/**
 * @param {Run} run
 * @param {string | (Node | string)[]} whose The run, in the words that follow "against".
 */
function showGameLink({ game, seat }, whose) {
  const note = ["They play this same board whenever they like, against ", whose, "."].flat();
  openDialog(TITLE, sharePanel(`c/${game}?seat=${seat}`, "Challenge link", note));
}

/**
 * @param {Run} run
 * @param {string} code
 * @param {Challenge[]} challenges
 */
function showSent(run, code, challenges) {
  const note = "They get one attempt at this board, against your run. Your home page shows how they did.";
  const unanswered = challenges.filter((it) => mayAnswer(it) && it.attempt?.game !== run.game);
  const senders = unanswered.filter((it, at) => unanswered.findIndex((one) => one.name === it.name) === at);
  const answers = senders.slice(0, ANSWERS_OFFERED).map((it) => answerButton(run, it));
  openDialog(
    TITLE,
    answers.length > 0 && h("div", { class: "row" }, answers),
    sharePanel(`c/${code}`, "Challenge link", note),
  );
}

/**
 * @param {Run} run
 * @param {Challenge} challenge
 */
function answerButton(run, { code, name }) {
  const label = h("span", {}, "Challenge ", playerName(name), " back");
  const element = button(label, () => attempt(answer), { icon: "arrow" });
  async function answer() {
    await withLink((link) => link.request({ t: "send_challenge", ...run, answers: code }));
    fill(element, icon("check"), h("span", {}, "Sent to ", playerName(name)));
    element.disabled = true;
    announce("Challenge sent");
  }
  return element;
}
