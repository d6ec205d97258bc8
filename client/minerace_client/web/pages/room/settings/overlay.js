// Putting a room on a projector or a stream.

import { field, toggle } from "../../../core/ui/controls.js";
import { openDialog } from "../../../core/ui/dialog.js";
import { fill, h } from "../../../core/dom.js";
import { sharePanel } from "../../../parts/invite.js";

const NOTE =
  "Add it to OBS or the like as a browser source, as large as your picture. It shows the standings on a clear background, and never a board.";

/**
 * @param {string} id The room's.
 * @param {string | null} invite
 */
export function openOverlayLink(id, invite) {
  const link = h("div", { class: "overlay-link" });
  /** @param {boolean} inviting Without it the link holds no invite either, in case it shows on the stream. */
  function draw(inviting) {
    const path = inviting ? `screen/${invite}?overlay=1&invite=1` : `screen/${id}?overlay=1`;
    fill(link, sharePanel(path, "Overlay link", NOTE, { forOthers: false }));
  }
  draw(false);
  openDialog(
    "Overlay for a stream",
    link,
    invite &&
      field("Show the invite", toggle(false, draw), "Anyone who sees the stream can then take a seat."),
  );
}
