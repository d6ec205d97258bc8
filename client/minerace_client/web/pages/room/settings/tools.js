// What belongs under a group of settings, but is no setting of the room.

import { button, field, linkButton, toggle } from "../../../core/ui/controls.js";
import { h } from "../../../core/dom.js";
import { ownSeat } from "../../../net/view.js";
import { askDelays, maySetDelays } from "./delays.js";
import { openOverlayLink } from "./overlay.js";

/** @import { View } from "../../../net/protocol.js" */
/** @import { Presence } from "../presence.js" */
/** @typedef {{element: HTMLElement, update: (view: View) => void}} Tools */

/** @type {Record<string, (presence: Presence) => Tools>} */
export const TOOLS = { mixed: delayTools, event: eventTools };

/** @param {Presence} presence */
function delayTools({ session }) {
  const open = button("Set head starts", () => askDelays(session), { kind: "small", icon: "clock" });
  const element = h("div", { class: "row" }, open);
  return { element, update: (/** @type {View} */ view) => void (element.hidden = !maySetDelays(view)) };
}

/** @param {Presence} presence */
function eventTools(presence) {
  const id = presence.session.view?.room.id ?? "";
  let asking = false;
  const sitOut = toggle(false, async (on) => {
    asking = true;
    await presence.sitOut(on);
    asking = false;
    if (presence.session.view) update(presence.session.view);
  });
  const sitting = field("Host without racing", sitOut, "You watch every round, and still run the room.");
  const screens = h(
    "div",
    { class: "row" },
    linkButton("Big screen", `screen/${presence.invite ?? id}`, {
      kind: "small",
      icon: "screen",
      target: "_blank",
    }),
    button("Overlay for a stream", () => openOverlayLink(id, presence.invite), {
      kind: "small",
      icon: "link",
    }),
  );
  /** @param {View} view */
  function update(view) {
    sitting.hidden = !presence.maySitOut(view);
    screens.hidden = view.room.spectators === "off";
    if (!asking) sitOut.checked = Boolean(ownSeat(view)?.sitting_out);
  }
  return { element: h("div", { class: "stack" }, h("div", { class: "fields" }, sitting), screens), update };
}
