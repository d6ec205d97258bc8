import assert from "node:assert/strict";
import { test } from "node:test";

import { MOVES, OTHERS } from "./intents.js";
import { CELL_PX, LEFT, Player, SIDE } from "./player.js";

const SEEDS = Array.from({ length: 300 }, (_, index) => index + 1);
const INTENTS = { ...MOVES, ...OTHERS };

function expectWhatWasMeant(player, name, seed) {
  const meant = INTENTS[name](player, player.spot()) ?? [];
  assert.deepEqual(player.made.splice(0), meant, `${name}, with seed ${seed}`);
  assert.equal(player.gestures.held, null, `left pressed by ${name}, with seed ${seed}`);
}

for (const name of Object.keys(INTENTS)) {
  test(name, () => SEEDS.forEach((seed) => expectWhatWasMeant(new Player(seed), name, seed)));
}

test("in a whole game, every move that was meant is made, and no other", () => {
  for (const seed of SEEDS) {
    const player = new Player(seed);
    for (let turn = 0; turn < 60; turn++) {
      const name = player.pick(Object.keys(INTENTS));
      expectWhatWasMeant(player, name, seed);
      // A hand takes this long to change devices.
      player.rest(501, 900);
    }
  }
});

test("presses in quick succession all count, also on one cell", () => {
  for (const seed of SEEDS) {
    const player = new Player(seed);
    const [device, spots] = [player.pick(["mouse", "touch", "pen"]), [player.spot(), player.spot()]];
    const pressed = Array.from({ length: 20 }, () => player.pick(spots));
    pressed.forEach((spot, index) => player.press(spot, device, { clicks: index + 1 }));
    assert.deepEqual(
      player.made,
      pressed.map((spot) => `tap ${player.cellAt(spot)}`),
    );
  }
});

test("the second half of a double click on the page before makes no move", () => {
  const player = new Player(1);
  player.press(player.spot(), "mouse", { clicks: 2 });
  assert.deepEqual(player.made, []);
});

test("a click counts by itself only where no press came with it", () => {
  const player = new Player(1);
  assert.deepEqual(player.gestures.click(7, player.now), { kind: "tap", cell: 7 });
  player.press(player.spot(), "touch");
  assert.equal(player.gestures.click(7, player.now), null);
});

test("in any jumble of events a press makes at most one move, and the next tap still counts", () => {
  for (const seed of SEEDS) {
    const player = new Player(seed);
    const anywhere = () => player.near(player.spot(), player.pick([0, SIDE * CELL_PX]));
    const fingers = [];
    let presses = 0;
    const pressAt = (point) => ((presses += Number(player.showing && player.cellAt(point) !== null)), point);
    const steps = [
      () => player.mouse("down", pressAt(anywhere()), player.between(0, 4)),
      () => player.mouse(player.pick(["move", "up"]), anywhere(), player.between(0, 4)),
      () => fingers.push(player.land(pressAt(anywhere()), player.pick(["touch", "touch", "pen"]))),
      () => player.pick(fingers)?.("move", anywhere()),
      () => fingers.shift()?.(player.pick(["up", "up", "cancel"])),
      () => fingers.pop()?.("up"),
      () => player.rest(0, 500),
      () => player.scroll(),
      () => (player.showing = !player.showing),
    ];
    for (let step = 0; step < 200; step++) {
      player.pick(steps)();
      assert.ok(player.made.length <= presses, `seed ${seed}`);
    }
    for (const finger of fingers) finger("cancel");
    for (let button = LEFT; button <= 4; button++) player.mouse("up", { x: -1, y: -1 }, button);
    player.rest(501);
    [player.showing, player.made] = [true, []];
    expectWhatWasMeant(player, "a click or a tap", seed);
  }
});
