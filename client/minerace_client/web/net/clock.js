const SAMPLES = 8;
const STEADY_SAMPLES = 3;

/** An estimate of the server's time, which does not depend on this device's clock being right. */
export class ServerClock {
  /** @type {{roundTripMs: number, offsetMs: number}[]} */
  #samples = [];
  #offsetMs = Date.now() - performance.now();

  /** The latest round trip, or null before there is one. */
  get pingMs() {
    return this.#samples.at(-1)?.roundTripMs ?? null;
  }

  /** The quickest of the last few round trips: what the line costs, whatever a busy moment added. */
  get steadyPingMs() {
    const recent = this.#samples.slice(-STEADY_SAMPLES).map((sample) => sample.roundTripMs);
    return recent.length < STEADY_SAMPLES ? null : Math.min(...recent);
  }

  now() {
    return performance.now() + this.#offsetMs;
  }

  /**
   * @param {number} sentAt `performance.now()` when the request left.
   * @param {number} serverNow The `now` of the answer that has just come.
   */
  sample(sentAt, serverNow) {
    const roundTripMs = performance.now() - sentAt;
    const latest = { roundTripMs, offsetMs: serverNow - sentAt - roundTripMs / 2 };
    // An estimate is wrong by at most half its round trip. Two that cannot both be right mean that a
    // clock jumped, as this one does when the device sleeps.
    const compatible = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - latest.offsetMs) <= (old.roundTripMs + roundTripMs) / 2 + 1,
    );
    this.#samples = [...compatible, latest].slice(-SAMPLES);
    const quickest = this.#samples.reduce((a, b) => (b.roundTripMs < a.roundTripMs ? b : a));
    this.#offsetMs = quickest.offsetMs;
  }
}
