// Solo: a board ready to play, beside the list of difficulties.

import { serverInfo } from "../../core/api.js";
import { button } from "../../core/controls.js";
import { openDialog } from "../../core/dialog.js";
import { fill, h, redraw } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { announce, attempt, toast } from "../../core/notices.js";
import { shortcuts } from "../../core/shortcuts.js";
import { ownSeat } from "../../net/view.js";
import { sharePanel } from "../../parts/invite.js";
import { linkStatus, stopNotice } from "../../parts/link-status.js";
import { tag } from "../../parts/racer.js";
import { LossReview } from "../../play/loss-review.js";
import { Play } from "../../play/play.js";
import { BestTimes } from "./best-times.js";
import { SoloGame } from "./game.js";
import { Hint } from "./hint.js";
import { Picker } from "./picker.js";
import { result } from "./result.js";
import { Veil } from "./veil.js";

/** @import { IconName } from "../../core/icons.js" */
/** @import { Room, Seat } from "../../net/protocol.js" */

export const title = "Solo";
export const styles = ["play/play.css", "pages/solo/page.css"];

/** @param {import("../../core/router.js").Visit} visit */
export async function show({ root, signal }) {
  const { presets } = await serverInfo();
  const game = new SoloGame(signal);
  await game.open();
  const page = new SoloPage(game, presets, signal);
  fill(root, h("h1", { class: "visually-hidden" }, "Solo"), stopNotice(game.session), page.element);
  page.start();
}

class SoloPage {
  #result = h("div", { class: "result" });
  #facts = h("span", { class: "row" });
  #shownBoard = "";
  #game;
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
      f2: () => attempt(() => game.newBoard()),
      p: () => this.#togglePause(),
      u: () => this.#undo(),
      h: () => !this.#tools.hint.disabled && attempt(() => this.#hint.ask()),
    };
    shortcuts({ ...actions, n: actions.f2 }, signal);
    this.#tools = {
      fresh: tool("New board", "refresh", "F2", actions.f2),
      pause: tool("Pause", "pause", "P", actions.p),
      undo: tool("Undo", "undo", "U", actions.u),
      hint: tool("Hint", "bulb", "H", actions.h),
    };
    this.#game = game;
    this.#times = new BestTimes(session.view?.seats[0].player ?? "");
    this.#times.fetch(signal).then(() => this.#draw());
    this.#picker = new Picker(game, presets, this.#times, () => this.#goToBoard());
    const below = h("div", { class: "solo-messages" });
    this.#play = new Play(session, signal, { middle: Object.values(this.#tools), below });
    const { board, hands } = this.#play;
    this.#hint = new Hint(session, board);
    this.#review = new LossReview(board, signal);
    below.append(this.#hint.element, this.#result);
    this.#veil = new Veil(board, () => this.#togglePause());
    const watch = button("Let someone watch", () => this.#shareWatchLink(), { kind: "small", icon: "eye" });
    const status = h("div", { class: "row" }, linkStatus(session), this.#facts);
    this.element = h(
      "div",
      { class: "solo" },
      this.#picker.list,
      this.#play.element,
      h("div", { class: "solo-options stack" }, this.#picker.options, watch, status),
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
    this.#draw();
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
    const best = this.#times.record(room, seat);
    this.#picker.update();
    this.#drawBoard();
    this.#tools.pause.disabled = !pause.possible || leaving;
    this.#tools.undo.disabled = !canUndo;
    this.#tools.hint.disabled = finished || pause.standing || leaving;
    this.#review.update(room, leaving ? undefined : seat);
    if (this.#shownBoard !== `${room.id}/${room.round}`) this.#beginBoard(room);
    redraw(this.#result, [finished, room.game, best, seat.ranked, seat.unranked], () =>
      finished ? result(this.#game, room, seat, { best, review: this.#review.element }) : null,
    );
    redraw(this.#facts, [room.known, seat.assisted, room.watchers], () => facts(room, seat));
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
    if (nextRound && !play.nextRound) {
      this.#hint.clear();
      play.board.focus();
    }
    if (standing === play.concealed && nextRound === play.nextRound) return;
    [play.concealed, play.nextRound] = [standing, nextRound];
    play.draw();
  }

  #goToBoard() {
    if (this.#game.pause.asked) return this.#veil.focus();
    this.#play.board.focus();
    this.#tools.fresh.scrollIntoView({ block: "nearest" });
    this.#hint.scrollIntoView();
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

  #shareWatchLink() {
    const note = "Anyone with this link sees your board as you play.";
    openDialog(
      "Let someone watch",
      sharePanel(`r/${this.#game.session.view?.room.id}`, "Link to watch", note),
    );
  }
}

/**
 * @param {string} label
 * @param {IconName} icon
 * @param {string} key
 * @param {() => unknown} onclick
 */
function tool(label, icon, key, onclick) {
  const look = { kind: "quiet small tool", icon, title: `${label} (${key})`, "aria-keyshortcuts": key };
  return button(h("span", {}, label), onclick, look);
}

/**
 * @param {Room} room
 * @param {Seat} seat
 */
function facts(room, seat) {
  return [
    room.known ? tag("Known board: unranked") : seat.assisted && tag("Undo or hint: unranked"),
    room.watchers > 0 && tag(plural(room.watchers, "watcher"), "accent"),
  ];
}
