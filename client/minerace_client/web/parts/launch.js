// Making a race for one, starting it and going to it.

import { button } from "../core/ui/controls.js";
import { attempt } from "../core/ui/notices.js";
import { navigate, preload } from "../core/router.js";
import { withLink } from "../net/link.js";

/** @import { Look } from "../core/ui/controls.js" */

/** Fetch the room's page ahead of need, so that a countdown does not run while it is on its way. */
export const preloadRoom = () => preload("r/*");

/**
 * @param {object} fields Those of `create`.
 * @param {{signal: AbortSignal, level?: number}} options `level` seats a computer racer.
 */
export async function launchRace(fields, { signal, level }) {
  await preloadRoom();
  if (signal.aborted) return;
  const invite = await withLink(async (link) => {
    const created = await link.request({ t: "create", mode: "race", ...fields });
    if (level) await link.request({ t: "add_bot", level });
    await link.request({ t: "start" });
    return created.invite;
  });
  if (!signal.aborted) navigate(`r/${invite}`);
}

/**
 * @param {string} label
 * @param {object} fields Those of `create`.
 * @param {AbortSignal} signal
 * @param {Look} look
 */
export function launchButton(label, fields, signal, look) {
  async function launch() {
    element.disabled = true;
    await attempt(() => launchRace(fields, { signal }));
    element.disabled = false;
  }
  const element = button(label, launch, look);
  return element;
}
