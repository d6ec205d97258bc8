// One WebSocket: encodes requests and matches the answers to them.

import { Refusal } from "../core/refusal.js";

/** @import { Message } from "./protocol.js" */

/** @type {{encode: (value: unknown) => Uint8Array<ArrayBuffer>, decode: (bytes: ArrayBuffer) => Message}} */
const msgpack = /** @type {any} */ (globalThis).MessagePack;
const BROKEN = 1006;
const QUICK_REQUESTS = ["ping", "reveal", "chord", "flag"];

export class Channel {
  /** The server closes a connection that sends more. `hello` says what its own limit is. */
  messageBytes = 16 * 1024;
  /** When the server last sent anything, by `performance.now()`. */
  heardAt = performance.now();
  /** Whether the handshake succeeded. */
  opened = false;
  #askedAt = performance.now();
  #serverWaiting = false;
  #socket;
  #onclose;
  #closed = false;
  #lastId = 0;
  /** @type {Map<number, {kind: string, resolve: (answer: Message) => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();

  /** @param {{onopen: () => void, onmessage: (message: Message) => void, onclose: (code: number, reason: string) => void}} events */
  constructor({ onopen, onmessage, onclose }) {
    this.#onclose = onclose;
    this.#socket = new WebSocket(new URL("ws", document.baseURI).href.replace(/^http/, "ws"), "minerace.v1");
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.opened = true;
      onopen();
    };
    this.#socket.onclose = (event) => this.close(event.code, lost(), event.reason);
    this.#socket.onmessage = (event) => {
      this.heardAt = performance.now();
      const message = msgpack.decode(event.data);
      if (message.t === "status") this.#serverWaiting = message.waiting;
      if (message.t === "ok" || message.t === "error") this.#settle(message);
      else onmessage(message);
    };
  }

  /** For how long the server has owed an answer and sent nothing. */
  get silentMs() {
    if (this.opened && !this.#unanswered.size) return 0;
    return performance.now() - Math.max(this.#askedAt, this.heardAt);
  }

  /** Whether the server has no reason to be slow. It answers in order, so one slow request holds up all. */
  get expectsQuickAnswer() {
    const quick = [...this.#unanswered.values()].every(({ kind }) => QUICK_REQUESTS.includes(kind));
    return quick && this.opened && !this.#serverWaiting;
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  request(request) {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw lost();
      const id = ++this.#lastId;
      const bytes = msgpack.encode({ ...wellFormed(request), id });
      if (bytes.length > this.messageBytes) {
        const limit = `${Math.floor(this.messageBytes / 1024)} KiB`;
        throw new Refusal("bad_request", `That is too long: the server takes ${limit} at a time.`);
      }
      if (!this.#unanswered.size) this.#askedAt = performance.now();
      this.#unanswered.set(id, { kind: request.t, resolve, reject });
      // A socket is closing for a while before `onclose` says why, and that will refuse the request.
      if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(bytes);
    });
  }

  /**
   * Give the socket up now. Its closing handshake would wait a long time on a dead link.
   * @param {number} [code] What `onclose` is told.
   * @param {Refusal} [refusal] What the unanswered requests are told.
   * @param {string} [reason] The server's words for the code.
   */
  close(code = BROKEN, refusal = lost(), reason = "") {
    if (this.#closed) return;
    this.#closed = true;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(1000);
    for (const { reject } of this.#unanswered.values()) reject(refusal);
    this.#unanswered.clear();
    this.#onclose(code, reason);
  }

  /** @param {Message} answer */
  #settle(answer) {
    const waiting = this.#unanswered.get(answer.id);
    this.#unanswered.delete(answer.id);
    if (answer.t === "ok") waiting?.resolve(answer);
    else waiting?.reject(new Refusal(answer.code, answer.message, answer.reason));
  }
}

const lost = () => new Refusal("disconnected", "The connection dropped. Try that again.");

/**
 * Half an emoji would be encoded as invalid UTF-8, for which the server closes the connection.
 * @param {Message} request
 */
function wellFormed(request) {
  const mend = (/** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
  return Object.fromEntries(Object.entries(request).map(([name, value]) => [name, mend(value)]));
}
