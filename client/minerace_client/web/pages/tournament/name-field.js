// The name that a player enters under.

import { field } from "../../core/ui/controls.js";
import { h } from "../../core/dom.js";
import { load } from "../../core/storage.js";
import { lacks } from "../../net/identity.js";
import { rename } from "../../parts/rename.js";

export class NameField {
  #known = load("identity")?.name ?? "";
  // A name that the server made up is only the fallback.
  #input = h("input", { autocomplete: "nickname", [lacks.name ? "placeholder" : "value"]: this.#known });
  element = field("Your name", this.#input);

  async save() {
    const typed = this.#input.value.trim();
    if (typed && typed !== this.#known) await rename(typed);
  }
}
