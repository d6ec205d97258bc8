// The line to the server: says hello, keeps time, and comes back by itself when it drops.

import { logIn } from "../core/api.js";
import { Emitter } from "../core/emitter.js";
import { asRefusal, Refusal } from "../core/refusal.js";
import { serverAnswers, trouble, unreachableText } from "../core/site/server.js";
import { every } from "../core/timers.js";
import { Channel } from "./channel.js";
import { ServerClock } from "./clock.js";
import { remember, storedCredentials } from "./identity.js";
import { Retry } from "./retry.js";
import { Watchdog } from "./watchdog.js";

/** @import { Message } from "./protocol.js" */
/** @typedef {{transfer: string} | {recovery: string}} Code Makes this browser the player whose code or key it is. */

const PING_EVERY_MS = 2000;
const WATCH_EVERY_MS = 250;
const ERRAND_MS = 10_000;
const OVERLOADED = { code: 1013, waitMs: 4000 };
const SIGNED_OUT = "Signed out from another device.";
const PROTOCOL_FAULTS = [1002, 1003, 1007, 1008, 1009];

/**
 * Why a close code forbids reconnecting unasked, if it does.
 * @param {number} code
 * @param {string} reason
 */
function finalRefusal(code, reason) {
  if (code === 4003 && reason === SIGNED_OUT) {
    const words = "This browser was signed out from another device. Your page takes a code or key to return.";
    return new Refusal("not_allowed", words, "signed_out");
  }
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
  #retry = new Retry(() => this.connect());
  #watchdog = new Watchdog();
  #pinging = false;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {{token?: string, transfer?: string, recovery?: string} | undefined} */
  #credentials;

  /**
   * @param {AbortSignal} signal Closes the link for good.
   * @param {Code} [code]
   */
  constructor(signal, code) {
    this.#credentials = code;
    const left = new Refusal("disconnected", "You left the page.", "page_left");
    if (signal.aborted) {
      this.#stop(left);
      return;
    }
    Link.current ??= this;
    signal.addEventListener("abort", () => {
      if (Link.current === this) Link.current = null;
      trouble.report("");
      this.#stop(left);
    });
    trouble.changed.on(() => this.changed.emit(undefined), signal);
    const hurry = () => this.state === "reconnecting" && !this.#channel && this.#retry.pollNow();
    addEventListener("online", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    every(PING_EVERY_MS, () => this.#ping(), signal);
    every(WATCH_EVERY_MS, () => this.#watch(), signal);
    this.connect();
  }

  /** Whether the link is up, but an answer is overdue. */
  get lagging() {
    return this.state === "online" && this.#watchdog.lagging;
  }

  /** Connect now. After a stop, only the user may ask for this. */
  connect() {
    this.#retry.cancel();
    if (this.#channel) return;
    if (this.state === "stopped") this.#become("reconnecting");
    const channel = new Channel({
      onopen: () => this.#greet(channel),
      onmessage: (message) => this.received.emit(message),
      onclose: (code, reason) => this.#closed(code, reason),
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
    const known = this.#credentials?.token;
    const credentials = this.#credentials ?? storedCredentials();
    let hello;
    try {
      hello = await channel.request({ t: "hello", ...credentials });
    } catch (error) {
      if (!("cookie" in credentials) || asRefusal(error).code !== "bad_request")
        return this.#turnedAway(channel, asRefusal(error));
      this.#credentials = {}; // An older node knows no cookie.
      return channel.close();
    }
    // On a mere reconnect, keep whatever identity another tab has stored since.
    if (hello.token !== known) remember(hello);
    this.#credentials = { token: hello.token };
    this.limits = hello.limits;
    channel.messageBytes = hello.limits.message_bytes ?? Infinity;
    this.clock.sample(sentAt, hello.now);
    trouble.report("");
    // The server may have come back as another version, which only an HTTP answer tells.
    if (known) serverAnswers();
    this.state = "online";
    this.opened.emit(undefined);
    this.#become("online");
  }

  /**
   * @param {Channel} channel
   * @param {Refusal} refusal
   */
  async #turnedAway(channel, refusal) {
    if (refusal.passing && refusal.code !== "disconnected") trouble.report(refusal.message);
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
    if (!channel || this.state !== "online" || this.#pinging) return;
    const sentAt = performance.now();
    this.#pinging = true;
    const answer = await channel.request({ t: "ping" }).catch(() => null);
    this.#pinging = false;
    if (channel !== this.#channel) return;
    this.#retry.lasted();
    if (answer) this.clock.sample(sentAt, answer.now);
    this.changed.emit(undefined);
  }

  #watch() {
    const before = this.lagging;
    if (this.#channel) this.#watchdog.check(this.#channel, this.clock.pingMs ?? 0);
    if (this.lagging !== before) this.changed.emit(undefined);
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #closed(code, reason) {
    const channel = this.#channel;
    if (!channel) return;
    this.#channel = null;
    const refusal = finalRefusal(code, reason);
    if (refusal) return this.#stop(refusal);
    this.#retry.schedule(channel, code === OVERLOADED.code ? OVERLOADED.waitMs : undefined);
    this.#become("reconnecting");
  }

  /** @param {Refusal} refusal */
  #stop(refusal) {
    this.#retry.cancel();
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
 * @param {Code} [code] This always takes a new link.
 */
export async function withLink(errand, code) {
  if (!code && Link.current?.state === "online") return errand(Link.current);
  const done = new AbortController();
  const link = new Link(done.signal, code);
  // It closes when this errand is done, so no other may rely on it.
  if (Link.current === link) Link.current = null;
  let timer = 0;
  /** @type {Promise<never>} */
  const unreachable = new Promise((_, reject) => {
    const giveUp = () => reject(new Refusal("disconnected", trouble.cause || unreachableText()));
    trouble.changed.on(() => trouble.cause && giveUp(), done.signal);
    timer = setTimeout(() => link.state === "reconnecting" && giveUp(), ERRAND_MS);
  });
  try {
    return await Promise.race([errand(link), unreachable]);
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
