// The line to the server: says hello, keeps time, and comes back by itself when it drops.

import { logIn } from "../core/api.js";
import { Emitter } from "../core/emitter.js";
import { asRefusal, Refusal } from "../core/refusal.js";
import { load, save } from "../core/storage.js";
import { every } from "../core/timers.js";
import { Channel } from "./channel.js";
import { ServerClock } from "./clock.js";

/** @import { Message } from "./protocol.js" */

const PING_EVERY_MS = 2000;
// A ping queues behind slow requests, such as a large no-guess board, so this is well above any lag.
const SILENCE_MS = 8000;
const BACKOFF_MS = [0, 250, 500, 1000, 2000, 3000];
const OVERLOADED = { code: 1013, waitMs: 4000 };
const PROTOCOL_FAULTS = [1002, 1003, 1007, 1008, 1009];

/**
 * Why a close code forbids reconnecting unasked, if it does.
 * @param {number} code
 */
function finalRefusal(code) {
  if (code === 4000)
    return new Refusal("not_allowed", "Your seat is open in another tab or device.", "replaced");
  if (code === 4003)
    return new Refusal("not_allowed", "This server has banned or deleted your player.", "banned");
  if (!PROTOCOL_FAULTS.includes(code)) return null;
  return new Refusal("bad_request", `The server did not understand this page (code ${code}). Reload it.`);
}

export class Link {
  /**
   * The link of the page being shown, if it has one.
   * @type {Link | null}
   */
  static current = null;

  /** @type {"connecting" | "online" | "reconnecting" | "stopped"} */
  state = "connecting";
  /** @type {Refusal | null} Why it stopped. */
  refusal = null;
  /** @type {Record<string, number | null>} */
  limits = {};
  clock = new ServerClock();
  /** The state or the ping changed. */
  changed = new Emitter();
  /** `hello` succeeded. What listeners send goes out before any request that was waiting. */
  opened = new Emitter();
  /** @type {Emitter<Message>} Everything that is not an answer. */
  received = new Emitter();

  /** @type {Channel | null} */
  #channel = null;
  #failures = 0;
  #retryTimer = 0;
  /** @type {number | null} Since when an answer to `hello` or `ping` is owed. */
  #askedAt = null;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {{token?: string, transfer?: string}} */
  #credentials;

  /**
   * @param {AbortSignal} signal Closes the link for good.
   * @param {{transfer?: string}} [options] A transfer code makes this browser that code's player.
   */
  constructor(signal, { transfer } = {}) {
    this.#credentials = transfer ? { transfer } : {};
    const left = new Refusal("disconnected", "You left the page.", "page_left");
    if (signal.aborted) {
      this.#stop(left);
      return;
    }
    Link.current ??= this;
    signal.addEventListener("abort", () => {
      if (Link.current === this) Link.current = null;
      this.#stop(left);
    });
    const hurry = () => this.state === "reconnecting" && !this.#channel && this.connect();
    addEventListener("online", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    every(PING_EVERY_MS, () => this.#ping(), signal);
    this.connect();
  }

  /** Connect now. After a stop, only the user may ask for this. */
  connect() {
    clearTimeout(this.#retryTimer);
    if (this.#channel) return;
    if (this.state === "stopped") this.#become("reconnecting");
    this.#askedAt = performance.now();
    const channel = new Channel({
      onopen: () => this.#greet(channel),
      onmessage: (message) => this.received.emit(message),
      onclose: (code) => this.#closed(code),
    });
    this.#channel = channel;
  }

  /**
   * Send a request, once the link is up. Rejects with a `Refusal`; it is never sent twice.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  request(request) {
    if (this.state === "stopped") return Promise.reject(this.refusal);
    if (this.state === "online" && this.#channel) return this.#channel.request(request);
    return new Promise((resolve) => this.#waiting.push(() => resolve(this.request(request))));
  }

  /** @param {Channel} channel */
  async #greet(channel) {
    const sentAt = performance.now();
    const known = this.#credentials.token;
    const credentials =
      known || this.#credentials.transfer ? this.#credentials : { token: load("identity")?.token };
    let hello;
    try {
      hello = await channel.request({ t: "hello", ...credentials });
    } catch (error) {
      return this.#turnedAway(channel, asRefusal(error));
    }
    // On a mere reconnect, keep whatever identity another tab has stored since.
    if (hello.token !== known)
      save("identity", { token: hello.token, player: hello.player, name: hello.name });
    this.#credentials = { token: hello.token };
    this.limits = hello.limits;
    channel.messageBytes = hello.limits.message_bytes ?? Infinity;
    this.clock.sample(sentAt, hello.now);
    this.#askedAt = null;
    this.state = "online";
    this.opened.emit(undefined);
    this.#become("online");
  }

  /**
   * @param {Channel} channel
   * @param {Refusal} refusal
   */
  async #turnedAway(channel, refusal) {
    if (refusal.passing) return channel.close(refusal.code === "rate_limited" ? OVERLOADED.code : undefined);
    if (refusal.reason !== "password") return this.#stop(refusal);
    // The cookie travels with the handshake, so it takes a new socket.
    this.#channel = null;
    channel.close(1000);
    await logIn().then(
      () => this.state !== "stopped" && this.connect(),
      (error) => this.#stop(asRefusal(error)),
    );
  }

  async #ping() {
    const channel = this.#channel;
    if (!channel) return;
    const now = performance.now();
    if (this.#askedAt !== null) {
      if (now - Math.max(this.#askedAt, channel.heardAt) > SILENCE_MS) channel.close();
      return;
    }
    this.#askedAt = now;
    const answer = await channel.request({ t: "ping" }).catch(() => null);
    if (channel !== this.#channel) return;
    this.#askedAt = null;
    // Only a link that has lasted starts its backoff anew, or one that opens and drops would spin.
    this.#failures = 0;
    if (answer) this.clock.sample(now, answer.now);
    this.changed.emit(undefined);
  }

  /** @param {number} code */
  #closed(code) {
    if (!this.#channel) return;
    this.#channel = null;
    const refusal = finalRefusal(code);
    if (refusal) return this.#stop(refusal);
    const backoffMs = BACKOFF_MS[Math.min(this.#failures++, BACKOFF_MS.length - 1)];
    const waitMs = code === OVERLOADED.code ? OVERLOADED.waitMs : backoffMs;
    // Chance spreads out the clients of a server that has just restarted.
    this.#retryTimer = setTimeout(() => this.connect(), waitMs * (0.75 + Math.random() / 2));
    this.#become("reconnecting");
  }

  /** @param {Refusal} refusal */
  #stop(refusal) {
    clearTimeout(this.#retryTimer);
    const channel = this.#channel;
    this.#channel = null;
    channel?.close(1000, refusal);
    this.refusal = refusal;
    this.#become("stopped");
  }

  /** @param {Link["state"]} state */
  #become(state) {
    this.state = state;
    if (state === "online" || state === "stopped") for (const send of this.#waiting.splice(0)) send();
    this.changed.emit(undefined);
  }
}

/**
 * Use the page's link, or open one for just this errand.
 * @template T
 * @param {(link: Link) => Promise<T>} errand
 * @param {{transfer?: string}} [options] Those of a `Link`. A transfer code always takes a new one.
 */
export async function withLink(errand, options) {
  if (!options?.transfer && Link.current?.state === "online") return errand(Link.current);
  const done = new AbortController();
  const link = new Link(done.signal, options);
  /** @type {Promise<never>} */
  const unreachable = new Promise((_, reject) => {
    const refusal = new Refusal("disconnected", "The server cannot be reached, or is busy. Try again.");
    link.changed.on(() => link.state === "reconnecting" && reject(refusal));
  });
  try {
    return await Promise.race([errand(link), unreachable]);
  } finally {
    done.abort();
  }
}
