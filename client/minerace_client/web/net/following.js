// Following a tournament on a link: keeps it current, and asks again after every reconnect.

import { Emitter } from "../core/emitter.js";
import { asRefusal } from "../core/refusal.js";
import { load } from "../core/storage.js";
import { foldTournament, isStillIn } from "./tournaments.js";

/** @import { Link } from "./link.js" */
/** @import { Message } from "./protocol.js" */
/** @import { Tournament } from "./tournaments.js" */

export const ownPlayer = () => load("identity")?.player;

export class Following {
  /** @type {Tournament | null} Deltas change it in place. */
  tournament = null;
  /** @type {string | null} If this visitor came with it, or may have it. */
  invite = null;
  changed = new Emitter();
  /** The tournament no longer exists. */
  gone = new Emitter();
  #link;
  #code;
  #carries;
  #retryTimer = 0;

  /**
   * @param {Link} link
   * @param {string} code An id or an invite. Neither enters the player.
   * @param {() => boolean} [carries] Whether this link is the one to take an entrant to their games.
   */
  constructor(link, code, carries = () => false) {
    this.#link = link;
    this.#code = code;
    this.#carries = carries;
    link.received.on((message) => this.#receive(message));
    link.opened.on(() => this.renew());
    this.renew();
  }

  /** Ask for the tournament afresh, and to be carried if this link should be. */
  async renew() {
    clearTimeout(this.#retryTimer);
    if (this.#link.state !== "online") return;
    try {
      const known = this.tournament !== null;
      if (known && (await this.#comeBack())) return;
      await this.#ask("follow_tournament", this.#code);
      if (!known) await this.#comeBack();
    } catch (error) {
      const refusal = asRefusal(error);
      if (this.#link.state !== "online") return;
      if (refusal.passing) this.#retryTimer = setTimeout(() => this.renew(), refusal.retryMs);
      else this.gone.emit(undefined);
    }
  }

  /** Become an entrant. */
  enter() {
    return this.#ask("enter_tournament", this.invite ?? this.#code);
  }

  /** By the id, since the invite would enter again someone who has withdrawn meanwhile. */
  async #comeBack() {
    const { tournament } = this;
    if (!tournament || !isStillIn(tournament, ownPlayer()) || !this.#carries()) return false;
    try {
      await this.#ask("enter_tournament", tournament.id);
      return true;
    } catch (error) {
      if (asRefusal(error).passing) throw error;
      return false;
    }
  }

  /** @type {(t: string, code: string) => Promise<void>} */
  async #ask(t, code) {
    const { invite } = await this.#link.request({ t, tournament: code });
    this.invite = invite ?? this.invite;
    this.changed.emit(undefined);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.t === "tournament_left") return this.gone.emit(undefined);
    if (message.t === "tournament") this.tournament = message.tournament;
    else if (message.t === "tournament_delta" && this.tournament) foldTournament(this.tournament, message);
    else return;
    this.changed.emit(undefined);
  }
}
