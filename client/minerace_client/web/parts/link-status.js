// The state of the connection: a quiet pill while it mends itself, and a notice when it will not.

import { button, linkButton } from "../core/ui/controls.js";
import { h, redraw, setText } from "../core/dom.js";
import { icon } from "../core/ui/icons.js";
import { trouble as serverTrouble } from "../core/site/server.js";

/** @import { Session } from "../net/session.js" */

/**
 * The ping, or what is being waited for.
 * @param {Session} session
 */
export function linkStatus(session) {
  // Only trouble is announced: a screen reader must not recite the ping.
  const trouble = h("span", { role: "status" });
  const ping = h("span", { title: "Round trip to the server" });
  const element = h("span", { class: "link-status" }, trouble, ping);
  function draw() {
    const { state, clock } = session.link;
    // Outside a room there is space for the cause, and nothing else to give it.
    const cause = !session.view && serverTrouble.cause;
    const text = {
      connecting: "Connecting…",
      reconnecting: cause || "Reconnecting…",
      stopped: "Disconnected",
      online: delayText(session),
    }[state];
    element.classList.toggle("troubled", Boolean(text));
    element.classList.toggle("wrapping", Boolean(cause));
    setText(trouble, text);
    setText(ping, text ? "" : `${Math.round(clock.pingMs ?? 0)} ms`);
  }
  session.link.changed.on(draw);
  session.changed.on(draw);
  session.outbox.changed.on(draw);
  draw();
  return element;
}

/** @param {Session} session */
function delayText({ serverWaiting, outbox, link }) {
  if (serverWaiting) return "The server is waiting…";
  if (outbox.limited) return "Too fast for the server…";
  return link.lagging ? "No answer yet…" : "";
}

/**
 * Empty until the link stops. Then it says why, and offers the way back.
 * @param {Session} session
 */
export function stopNotice({ link }) {
  const element = h("div", { class: "notice warn stop-notice", role: "alert" });
  link.changed.on(() => {
    const refusal = link.state === "stopped" && link.refusal?.reason !== "page_left" ? link.refusal : null;
    const label = refusal?.reason === "replaced" ? "Play here" : "Reconnect";
    redraw(element, refusal?.message ?? "", () => {
      if (!refusal) return null;
      const back =
        refusal.reason === "signed_out"
          ? linkButton("Your page", "p/me", { kind: "primary small" })
          : refusal.reason !== "banned" && button(label, () => link.connect(), { kind: "primary small" });
      return [icon("warning"), h("p", {}, refusal.message), back];
    });
  });
  return element;
}
