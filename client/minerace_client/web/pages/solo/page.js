// Solo: a board ready to play, beside the list of difficulties.

import { serverInfo } from "../../core/api.js";
import { button } from "../../core/ui/controls.js";
import { fill, h } from "../../core/dom.js";
import { announce, attempt, toast } from "../../core/ui/notices.js";
import { preferences, preferencesChanged } from "../../core/preferences.js";
import { replaceAddress } from "../../core/router.js";
import { onKeys } from "../../core/shortcuts.js";
import { ownSeat } from "../../net/view.js";
import { keyFor, keyText } from "../../parts/keys/bindings.js";
import { stopNotice } from "../../parts/link-status.js";
import { activates, onActions } from "../../play/input/keys.js";
import { LossReview } from "../../play/loss-review.js";
import { Play } from "../../play/play.js";
import { BestTimes } from "./best-times.js";
import { SoloGame } from "./game.js";
import { Hint } from "./hint.js";
import { Options } from "./options.js";
import { Picker } from "./picker.js";
import { Result } from "./result.js";
import { Veil } from "./veil.js";

/** @import { IconName } from "../../core/ui/icons.js" */
/** @import { Room } from "../../net/protocol.js" */

export const title = "Solo";
export const styles = ["play/play.css", "pages/solo/page.css", "pages/solo/result.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, query, signal }) {
  const { presets } = await serverInfo();
  const game = new SoloGame(signal);
  const from = query.get("from");
  if (from) {
    await game.openPosition({ game: from, seat: Number(query.get("seat")), step: Number(query.get("step")) });
    // A reload returns to this game rather than start another.
    replaceAddress("solo");
  } else {
    await game.open();
  }
  const page = new SoloPage(game, presets, signal);
  fill(root, h("h1", { class: "visually-hidden" }, "Solo"), stopNotice(game.session), page.element);
  page.start();
}

class SoloPage {
  #shownBoard = "";
  #game;
  #options;
  #result;
  #picker;
  #play;
  #hint;
  #review;
  #tools;
  #times;
  #veil;

  /**
   * @param {SoloGame} game
   * @param {import("../../core/api.js").Preset[]} presets
   * @param {AbortSignal} signal
   */
  constructor(game, presets, signal) {
    const { session } = game;
    const actions = {
      newBoard: () => attempt(() => game.newBoard()),
      pause: () => this.#togglePause(),
      undo: () => this.#undo(),
      hint: () => !this.#tools.hint.disabled && attempt(() => this.#hint.ask()),
    };
    // First, so that Space on a finished board is not taken for a move.
    onKeys(
      (key, target) => (key === " " && this.#over && !activates(key, target) ? actions.newBoard : null),
      signal,
    );
    onActions(actions, signal);
    this.#tools = {
      newBoard: tool("New board", "refresh", actions.newBoard),
      pause: tool("Pause", "pause", actions.pause),
      undo: tool("Undo", "undo", actions.undo),
      hint: tool("Hint", "bulb", actions.hint),
    };
    preferencesChanged.on((changes) => changes.keys && this.#nameKeys(), signal);
    this.#game = game;
    this.#times = new BestTimes(session.view?.seats[0].player ?? "");
    this.#times.fetch(signal).then(() => this.#draw());
    this.#picker = new Picker(game, presets, this.#times, () => this.#goToBoard());
    const below = h("div", { class: "solo-messages" });
    this.#play = new Play(session, signal, { middle: Object.values(this.#tools), below });
    const { board, hands } = this.#play;
    this.#hint = new Hint(session, board);
    this.#review = new LossReview(board, signal);
    this.#result = new Result(game, this.#review.element, signal);
    const options = (this.#options = new Options(game));
    below.append(this.#hint.element, this.#result.element, options.offer);
    promptOnceFinished(session, below, signal);
    this.#veil = new Veil(board, () => this.#togglePause());
    const [noGuess, custom] = this.#picker.options;
    this.element = h(
      "div",
      { class: "solo" },
      this.#picker.list,
      h("div", { class: "solo-main stack" }, this.#play.element, options.status),
      h("div", { class: "solo-options stack" }, noGuess, options.switches, custom, options.watch),
    );
    hands.moved.on((move) => {
      this.#hint.moved(move);
      game.countMoves(1);
    });
    game.changed.on(() => this.#draw());
    session.outbox.changed.on(() => (this.#tools.undo.disabled = !game.canUndo));
    session.left.on(() => {
      toast("The server no longer has that board, so here is a new one.");
      attempt(() => game.open());
    });
  }

  start() {
    this.#nameKeys();
    this.#draw();
    this.#play.scrollIntoView();
    this.#play.board.grid.dataset.input = "mouse";
    this.#play.board.focus();
  }

  #draw() {
    const { session, pause, canUndo } = this.#game;
    const seat = session.view && ownSeat(session.view);
    if (!session.view || !seat) return;
    const { room } = session.view;
    const leaving = (this.#game.nextRound ?? 0) > room.round;
    const finished = room.phase === "finished" && !leaving;
    const comparison = this.#times.record(room, seat);
    this.#picker.update();
    this.#drawBoard();
    this.#tools.pause.disabled = !pause.possible || leaving;
    this.#tools.undo.disabled = !canUndo;
    this.#tools.hint.disabled = finished || pause.standing || leaving;
    this.#review.update(room, leaving ? undefined : seat);
    if (this.#shownBoard !== `${room.id}/${room.round}`) this.#beginBoard(room);
    this.#result.update(room, finished ? seat : null, comparison);
    this.#options.update(room, seat);
  }

  /** Whether the game on show has ended, and nothing that is on its way will change that. */
  get #over() {
    const { session, nextRound } = this.#game;
    const finished =
      session.view?.room.phase === "finished" && !session.outbox.moves.some((it) => it.t === "undo");
    return !nextRound && (finished || this.#play.hands.over);
  }

  #nameKeys() {
    for (const action of /** @type {const} */ (["newBoard", "pause", "undo", "hint"])) {
      const [element, key] = [this.#tools[action], keyText(keyFor(action, preferences().keys))];
      element.title = `${element.textContent} (${key})`;
      element.setAttribute("aria-keyshortcuts", key);
    }
  }

  /** @param {Room} room */
  #beginBoard(room) {
    const { board } = this.#play;
    const replaced = this.#shownBoard.startsWith(`${room.id}/`);
    this.#shownBoard = `${room.id}/${room.round}`;
    this.#hint.clear();
    this.#play.draw();
    if (replaced) {
      board.focus();
      announce("New board.");
    } else {
      board.pointAt(board.selected);
    }
    if (!this.#game.session.outbox.moves.length) this.#hint.showStart(room);
  }

  /** Bring the board into step with a pause, and with a new board that has been asked for. */
  #drawBoard() {
    const { pause, session, nextRound } = this.#game;
    const { standing } = pause;
    const asked = pause.asked && standing;
    const play = this.#play;
    this.#veil.update({ standing, asked, live: session.live });
    this.#tools.pause.setAttribute("aria-pressed", `${asked}`);
    if (asked) this.#hint.clear();
    const starting = nextRound && !play.nextRound;
    if (starting) {
      this.#hint.clear();
      play.board.focus();
    }
    if (standing === play.concealed && nextRound === play.nextRound) return;
    [play.concealed, play.nextRound] = [standing, nextRound];
    play.draw();
    if (!starting) return;
    // The result's buttons may be well below a tall board.
    this.#tools.newBoard.scrollIntoView({ block: "nearest" });
    play.scrollIntoView();
  }

  #goToBoard() {
    if (this.#game.pause.asked) return this.#veil.focus();
    this.#play.board.focus();
    this.#tools.newBoard.scrollIntoView({ block: "nearest" });
    this.#hint.scrollIntoView();
    this.#play.scrollIntoView();
  }

  #togglePause() {
    const { pause } = this.#game;
    if (!pause.possible) return;
    this.#game.setPaused(!pause.asked);
    if (pause.asked) this.#veil.focus();
    else this.#play.board.focus();
  }

  #undo() {
    this.#hint.clear();
    this.#game.undo();
    this.#play.board.focus();
  }
}

/** @type {(label: string, icon: IconName, onclick: () => unknown) => HTMLButtonElement} */
const tool = (label, icon, onclick) =>
  button(h("span", {}, label), onclick, { kind: "quiet small tool", icon });

/**
 * Fetched only then, to keep the first page light. If that fails, the questions wait for another visit.
 * @param {import("../../net/session.js").Session} session
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 */
function promptOnceFinished(session, place, signal) {
  const found = new AbortController();
  session.changed.on(async () => {
    if (session.view?.room.phase !== "finished") return;
    found.abort();
    const prompt = await import("../../parts/identity/prompt.js").catch(() => null);
    if (prompt && !signal.aborted) place.append(prompt.identityPrompt(session, signal));
  }, found.signal);
}
