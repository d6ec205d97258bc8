import { field } from "../core/controls.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { load, save } from "../core/storage.js";
import { withLink } from "../net/link.js";

/** @returns {Promise<boolean>} Whether the name was changed. */
export function askName() {
  const input = h("input", {
    class: "new-name",
    value: load("identity")?.name,
    autocomplete: "nickname",
    onfocus: (event) => event.target.select(),
  });
  async function submit() {
    const { name } = await withLink((link) => link.request({ t: "rename", name: input.value }));
    const identity = load("identity");
    if (identity) save("identity", { ...identity, name });
  }
  const note = "Other racers, watchers and the leaderboards show it.";
  return ask({ title: "Change your name", action: "Save", submit }, field("Name", input, note));
}
