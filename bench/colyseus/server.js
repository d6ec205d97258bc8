// The Colyseus baseline: node server.js PORT
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { deal, play, Race, Seat } from "./game.js";

/** @typedef {import("@colyseus/core").Client} Client */

// Sixteen whole boards must fit, or the encoder grows its buffer and encodes again.
Encoder.BUFFER_SIZE = 32 * 1024;

const [REVEAL, FLAG, CHORD, START, PING] = [0, 1, 2, 3, 4];

class RaceRoom extends Room {
  state = new Race({ phase: "waiting", round: 0 });
  /** Colyseus encodes a patch once per view, so all watchers share one. */
  gallery = new StateView();

  onCreate() {
    this.onMessage(REVEAL, (client, cell) => this.move(client, "reveal", cell));
    this.onMessage(FLAG, (client, cell) => this.move(client, "flag", cell));
    this.onMessage(CHORD, (client, cell) => this.move(client, "chord", cell));
    this.onMessage(PING, (client) => client.send(PING, { now: Date.now() }));
    this.onMessage(START, (client, layout) => {
      if (client !== this.host || this.state.phase === "playing") return;
      this.board = deal(this.state.seats, layout);
      this.state.round += 1;
      this.enterPhase("playing");
    });
  }

  /**
   * @param {Client} client
   * @param {{ watch?: boolean }} options
   */
  onJoin(client, { watch }) {
    if (watch) {
      client.view = this.gallery;
      return;
    }
    const seat = new Seat({ name: client.sessionId, status: "waiting", progress: 0 });
    this.state.seats.push(seat);
    this.host ??= client;
    this.gallery.add(seat);
    client.userData = seat;
    client.view = new StateView();
    client.view.add(seat);
  }

  /**
   * @param {Client} client
   * @param {"reveal" | "flag" | "chord"} kind
   * @param {number} cell
   */
  move({ userData: seat }, kind, cell) {
    if (seat?.status !== "playing") return;
    play(seat, this.board, kind, cell);
    if (seat.status !== "playing" && !this.state.seats.some((other) => other.status === "playing")) {
      this.enterPhase("finished");
    }
  }

  /**
   * The host is told ahead of the patch, so that the load need not decode Schema while it runs.
   * @param {string} phase
   */
  enterPhase(phase) {
    this.state.phase = phase;
    this.host.send(START, { phase });
  }
}

// The default pings every client each 3 s, which is far more often than Minerace does.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("race", RaceRoom);
await server.listen(Number(process.argv[2]), "127.0.0.1", 4096);
