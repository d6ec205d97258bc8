// What a solo player can do besides moving: change boards, start again, pause, undo.

import { COVERED } from "../../board/cells.js";
import { field, toggle } from "../../core/ui/controls.js";
import { ask } from "../../core/ui/dialog.js";
import { h } from "../../core/dom.js";
import { Emitter } from "../../core/emitter.js";
import { attempt, toast } from "../../core/ui/notices.js";
import { prefer, preferences } from "../../core/preferences.js";
import { load, save } from "../../core/storage.js";
import { Session } from "../../net/session.js";
import { boardOf, ownSeat } from "../../net/view.js";
import { Pause } from "./pause.js";
import { GIVEN, isGiven, POSITION, resume, saveBoard, savedBoard } from "./saved-boards.js";
import { applyInstant, applyViewing, viewing } from "./settings.js";

/** @import { Position } from "../../net/protocol.js" */
/** @import { Choice } from "../../parts/custom-board.js" */
/** @import { Slot } from "./saved-boards.js" */
/** @typedef {{seed?: string, retry?: boolean}} Source Of a new board. With neither, it is secret. */

const FIRST_BOARD = "small";

export class SoloGame {
  /** @type {Slot} */
  slot = load("solo_choice") ?? { board: FIRST_BOARD, no_guess: false };
  /** Anything that the page shows may have changed. */
  changed = new Emitter();
  /** @type {number | null} The round of a new board that has been asked for, until the server answers. */
  nextRound = null;
  /** @type {Promise<unknown>} */
  #switching = Promise.resolve();
  /** How many moves this page has made on a board and not taken back. The cells alone do not always show. */
  #made = { board: "", moves: 0 };

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.session = new Session(signal);
    this.pause = new Pause(this.session, signal);
    this.session.changed.on(() => {
      this.#save(this.pause.asked);
      this.changed.emit(undefined);
    });
    this.pause.changed.on(() => this.changed.emit(undefined));
  }

  /**
   * Go to a slot's saved board, or to a new one if it has none.
   * @param {Partial<Slot>} [change] From the slot that is open once earlier changes are done.
   */
  open(change) {
    return this.#switch(async () => {
      const slot = { ...this.slot, ...change };
      if (await resume(this.session, slot)) return slot;
      const fresh = isGiven(slot.board) ? { ...slot, board: FIRST_BOARD } : slot;
      if (fresh !== slot) toast(`The server no longer has that ${slot.board}.`);
      if (fresh === slot || !(await resume(this.session, fresh))) await this.#create(fresh);
      return fresh;
    });
  }

  /** @param {Choice} choice */
  async openCustom(choice) {
    await this.#switch(async () => {
      const { no_guess } = this.slot;
      if ("layout" in choice) {
        await this.#create(choice);
        return { board: GIVEN, no_guess };
      }
      // Only the server reads what was typed, so it takes a room to learn which board is meant.
      const slot = { board: boardOf(await this.#create({ board: choice.board, no_guess })), no_guess };
      if (!savedBoard(slot)) return slot;
      await this.session.leave();
      if (!(await resume(this.session, slot))) await this.#create(slot);
      return slot;
    });
    if ("seed" in choice && choice.seed) await this.newBoard({ seed: choice.seed });
  }

  /** @param {Position} from */
  openPosition(from) {
    return this.#switch(async () => {
      await this.#create({ from });
      return { ...this.slot, board: POSITION };
    });
  }

  /** @param {{instant?: boolean, hide_solo?: boolean}} change Of the preferences. It applies to this board too. */
  choose(change) {
    prefer(change);
    return this.#inTurn(() => ("instant" in change ? applyInstant : applyViewing)(this.session));
  }

  /** @param {Source} [source] */
  async newBoard(source = {}) {
    // Asked twice before the first answer came, with no move between: there is a new board already.
    if (this.nextRound && !this.#movesMade) return;
    await this.#switching;
    if (this.#underWay() && preferences().confirm_new_board && !(await confirmNewBoard())) return;
    await this.#inTurn(() => this.#start(source));
  }

  /** @param {Source} source */
  async #start(source) {
    const round = this.session.view?.room.round;
    if (round === undefined) return;
    this.nextRound = round + 1;
    this.changed.emit(undefined);
    try {
      await attempt(() => applyInstant(this.session));
      await this.session.link.request({ t: "start", round, ...source });
      this.setPaused(false);
    } finally {
      this.nextRound = null;
      this.changed.emit(undefined);
    }
  }

  /** @param {boolean} on */
  setPaused(on) {
    if (!this.session.view || this.pause.suspended || (on && !this.pause.possible)) return;
    this.#save(on);
    this.pause.set(on);
  }

  get canUndo() {
    const seat = this.session.view && ownSeat(this.session.view);
    if (!seat || seat.status === "won" || this.pause.standing || this.nextRound) return false;
    // A position that is played on from has open cells before any move.
    const room = this.session.view?.room;
    const begun = room?.from ? room.starts_at !== null : this.#underWay();
    return seat.status === "lost" || begun || this.#movesMade > 0;
  }

  undo() {
    if (!this.canUndo) return;
    this.countMoves(-1);
    this.session.play({ t: "undo" });
  }

  /** @param {number} change */
  countMoves(change) {
    this.#made = { board: this.#boardKey, moves: Math.max(0, this.#movesMade + change) };
  }

  get #movesMade() {
    return this.#made.board === this.#boardKey ? this.#made.moves : 0;
  }

  get #boardKey() {
    const room = this.session.view?.room;
    return `${room?.id}/${this.nextRound ?? room?.round}`;
  }

  /** @param {boolean} paused */
  #save(paused) {
    if (this.session.view && !this.pause.suspended) saveBoard(this.slot, this.session.view.room, paused);
  }

  /** Whether the board is unfinished and has a move. */
  #underWay() {
    const { view, outbox } = this.session;
    if (!view || view.room.phase === "finished") return false;
    const cells = ownSeat(view)?.cells;
    return !cells || outbox.moves.length > 0 || cells.some((value) => value !== COVERED);
  }

  /** @param {Slot | {layout: string} | {from: Position}} board */
  async #create(board) {
    await this.session.enter({ t: "create", mode: "solo", ...board, ...viewing() });
    return /** @type {import("../../net/protocol.js").View} */ (this.session.view).room;
  }

  /**
   * Boards change one at a time, so that none is saved under another's slot or gets another's moves.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    const changed = this.#switching.then(change);
    this.#switching = changed.catch(() => null);
    return changed;
  }

  /** @param {() => Promise<Slot>} enter */
  #switch(enter) {
    return this.#inTurn(async () => {
      await this.session.settled();
      this.pause.suspended = true;
      try {
        this.slot = await enter();
        save("solo_choice", this.slot);
        const saved = savedBoard(this.slot);
        this.pause.suspended = false;
        this.setPaused(
          this.pause.possible &&
            saved !== undefined &&
            saved.room === this.session.view?.room.id &&
            saved.paused,
        );
        await attempt(() => applyViewing(this.session));
        // A game that was begun as a ranked one stays so.
        if (this.session.view?.room.starts_at === null) await attempt(() => applyInstant(this.session));
      } finally {
        this.pause.suspended = false;
        this.changed.emit(undefined);
      }
    });
  }
}

function confirmNewBoard() {
  const always = toggle(true, (on) => prefer({ confirm_new_board: on }));
  return ask(
    { title: "Give up this board?", action: "New board" },
    h("p", {}, "The game under way will be replaced. Your boards of other sizes are kept."),
    field("Always ask", always),
  );
}
