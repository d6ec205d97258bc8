import { button } from "../../core/ui/controls.js";
import { arrange, h } from "../../core/dom.js";
import { attempt } from "../../core/ui/notices.js";
import { playerName, racerColour, tag } from "../../parts/racer.js";
import { Audience } from "./audience.js";

/** @import { Link } from "../../net/link.js" */
/** @import { ChatLine, View } from "../../net/protocol.js" */

// How near the end of the log a reader must be for new lines to scroll it.
const FOLLOW_PX = 40;

export class Chat {
  #log = h("div", { class: "chat-log", role: "log", "aria-label": "Messages", tabindex: 0 });
  /** @type {Map<string, HTMLElement>} */
  #lines = new Map();
  /** @type {ChatLine[] | null} */
  #shown = null;
  #audience;

  /** @param {Link} link */
  constructor(link) {
    const input = h("input", {
      "aria-label": "Message",
      placeholder: "Say something",
      autocomplete: "off",
      enterkeyhint: "send",
      maxlength: link.limits.chat_length,
    });
    const audience = (this.#audience = new Audience(input));
    /** @param {SubmitEvent} event */
    async function onsubmit(event) {
      event.preventDefault();
      const text = input.value;
      if (!text.trim() || !audience.confirm()) return;
      const { team } = audience;
      // Clear it now, since the next line may be typed before the answer comes.
      input.value = "";
      if (await attempt(() => link.request({ t: "chat", text, ...(team && { team }) }))) return;
      input.value ||= text;
      if (team) audience.returned();
    }
    const send = button(null, null, { kind: "square", icon: "arrow", "aria-label": "Send" });
    const entry = h("form", { class: "chat-entry", onsubmit }, input, send);
    this.element = h(
      "section",
      { class: "card room-chat", "aria-label": "Chat" },
      h("h2", {}, "Chat"),
      this.#log,
      audience.element,
      entry,
    );
  }

  /** @param {View} view */
  update(view) {
    const { chat } = view;
    this.#audience.update(view);
    if (chat === this.#shown) return;
    this.#shown = chat;
    const log = this.#log;
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < FOLLOW_PX;
    // An operator's rename changes lines that are already on show.
    const keyOf = (/** @type {ChatLine} */ line) => `${line.id}/${line.name}`;
    this.#lines = new Map(chat.map((line) => [keyOf(line), this.#lines.get(keyOf(line)) ?? buildLine(line)]));
    arrange(log, [...this.#lines.values()]);
    if (following) log.scrollTop = log.scrollHeight;
  }
}

/** @param {ChatLine} line */
function buildLine({ seat, name, text, team }) {
  return h(
    "p",
    { class: seat !== null && `${racerColour(seat)}${team ? " to-team" : ""}` },
    playerName(name),
    " ",
    seat === null && [tag("Watching"), " "],
    team && [tag("Team only", "accent"), " "],
    h("bdi", {}, text),
  );
}
