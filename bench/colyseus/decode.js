// Reads what clients received, with Colyseus's own decoder, once a trial is over.
// In: a line per client, of its messages in hex. Out: a line per client, with [round, [[seat, cell, value]]] for each.
import { createInterface } from "node:readline";

import { Protocol } from "@colyseus/core";
import { Decoder } from "@colyseus/schema";

import { Race } from "./game.js";

const REF_ID = Symbol.for("$refId");

for await (const line of createInterface({ input: process.stdin })) {
  const state = new Race();
  const decoder = new Decoder(state);
  decoder.triggerChanges = () => {}; // It lists the changes only if someone listens.
  const updates = line.split(" ").map((hex) => {
    const message = Buffer.from(hex, "hex");
    if (message[0] !== Protocol.ROOM_STATE && message[0] !== Protocol.ROOM_STATE_PATCH) return null;
    const changes = decoder.decode(message, { offset: 1 });
    const seats = new Map(state.seats.map((seat, number) => [seat.cells?.[REF_ID], number]));
    const cells = changes
      .filter(({ refId }) => seats.has(refId))
      .map(({ refId, dynamicIndex, value }) => [seats.get(refId), dynamicIndex, value]);
    return [state.round, cells];
  });
  console.log(JSON.stringify(updates));
}
