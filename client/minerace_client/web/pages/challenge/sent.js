// A challenge that a player sent: for a friend before and after their attempt, and for the sender.

import { api } from "../../core/api.js";
import { button, card, linkButton, table } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { asRefusal } from "../../core/refusal.js";
import { navigate } from "../../core/router.js";
import { every } from "../../core/timers.js";
import { mayAnswer, openChallenge } from "../../net/challenges.js";
import { withLink } from "../../net/link.js";
import { markText, outcomeTag } from "../../parts/challenges/words.js";
import { sharePanel } from "../../parts/invite.js";
import { preloadRoom } from "../../parts/launch.js";
import { playerName, tag } from "../../parts/racer.js";
import { day } from "../../parts/records/day.js";
import { dare, runCard, terms } from "./card.js";

/** @import { Content } from "../../core/dom.js" */
/** @import { Attempt, Challenge } from "../../net/challenges.js" */

const REFRESH_MS = 5000;

/** @param {import("../../core/router.js").Visit} visit */
export async function showSent({ root, id, signal }) {
  let challenge = await openChallenge(id);
  const attempts = h("div", { class: "challenge-attempts" }, attemptsCard(challenge));
  const top = h("div", {}, topCard(challenge, signal));
  fill(root, top, attempts);

  // The public form tells whether anything is new, without keeping a socket open.
  async function refresh() {
    const before = challenge;
    if (stateOf(await api(`challenges/${before.code}`, signal)) === stateOf(before)) return;
    challenge = await openChallenge(before.code);
    fill(attempts, attemptsCard(challenge));
    if (challenge.attempt?.status !== before.attempt?.status) fill(top, topCard(challenge, signal));
  }
  let gone = false;
  const note = (/** @type {unknown} */ error) => (gone = asRefusal(error).code === "not_found");
  every(REFRESH_MS, () => gone || document.hidden || refresh().catch(note), signal);
}

/** @param {Challenge} challenge */
const stateOf = ({ attempts }) => JSON.stringify(attempts.map((it) => [it.name, it.status]));

/**
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 */
function topCard(challenge, signal) {
  const [heading, ...rest] = challenge.yours ? forSender(challenge) : forFriend(challenge, signal);
  return runCard(challenge, { heading, when: [" · Sent ", day(challenge.sent_at)] }, signal, ...rest);
}

/**
 * @param {Challenge} challenge
 * @returns {Content[]} The heading first.
 */
function forSender({ code, game, seat, expires_at }) {
  const note = ["Whoever has the link gets one attempt, until ", day(expires_at), "."];
  const replay = linkButton("Your replay", `g/${game}?seat=${seat}`, { kind: "small", icon: "play" });
  return ["Your challenge", sharePanel(`c/${code}`, "Challenge link", note), h("p", {}, replay)];
}

/**
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 * @returns {Content[]} The heading first.
 */
function forFriend(challenge, signal) {
  const own = challenge.attempt;
  const name = playerName(challenge.name);
  /** @type {(label: string, kind: string) => HTMLElement} */
  const play = (label, kind) =>
    button(label, () => attempt(() => take(challenge, signal)), { kind, icon: "flag" });
  if (!own) {
    const once = ["Your first attempt counts, and ", name, " sees how it went. It starts after a countdown."];
    const accept = play("Accept the challenge", "primary large");
    return [dare(challenge), terms(challenge), accept, h("small", { class: "muted" }, once)];
  }
  if (!own.outcome)
    return [dare(challenge), "Your clock is running.", play("Return to your board", "primary large")];
  const headings = {
    won: ["You beat ", name],
    lost: [name, " wins this one"],
    tied: ["You tied with ", name],
  };
  const how = "Finish a board of your own, then press Challenge a friend.";
  return [
    headings[own.outcome],
    h("p", {}, h("b", {}, own.status === "won" ? "You cleared it in " : "You got to ", markText(own), ".")),
    mayAnswer(challenge) && [
      linkButton("Challenge them back", "solo", { kind: "primary large", icon: "arrow" }),
      h("small", { class: "muted" }, how),
    ],
    h(
      "div",
      { class: "row" },
      own.game && linkButton("Compare replays", `g/${own.game}?seat=0`, { icon: "play" }),
      play("Practise this board", ""),
    ),
  ];
}

/**
 * An attempt that is under way, in this tab or another, is returned to and not started again.
 * @param {Challenge} challenge
 * @param {AbortSignal} signal
 */
async function take({ code }, signal) {
  await preloadRoom();
  if (signal.aborted) return;
  const room = await withLink(async (link) => {
    const created = await link.request({ t: "create", mode: "race", challenge: { code } });
    await link.request({ t: "start", round: 0 }).catch((error) => {
      const refusal = asRefusal(error);
      if (refusal.code !== "wrong_phase" || refusal.reason === "under_way") throw refusal;
    });
    return created.room;
  });
  if (!signal.aborted) navigate(`r/${room}`);
}

/** @param {Challenge} challenge */
function attemptsCard({ attempts, attempt: own, yours }) {
  if (!attempts.length) return yours && h("p", { class: "muted" }, "Nobody has taken it yet.");
  /** @type {(it: Attempt) => number} */
  const merit = (it) => (it.status === "won" ? (it.time_ms ?? 0) : Number.MAX_SAFE_INTEGER - it.progress);
  // No link to a player's page, whose games include this board.
  const rows = [...attempts]
    .sort((a, b) => merit(a) - merit(b))
    .map((it) => {
      const mark = it.outcome && markText(it);
      return h(
        "tr",
        {},
        h(
          "th",
          { scope: "row" },
          playerName(it.name),
          " ",
          it.player === own?.player && [tag("You", "accent"), " "],
          outcomeTag(it),
        ),
        h(
          "td",
          { class: "figure" },
          it.game ? h("a", { href: `g/${it.game}?seat=0`, title: "Watch the replay" }, mark) : mark,
        ),
      );
    });
  return card("Attempts", table("", ["Player", ["Run", "figure"]], rows));
}
