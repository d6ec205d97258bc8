// Short tones, made on the spot. Those of the game are off until the player asks for them.

import { preferences } from "../preferences.js";

/** Notes in hertz, and the seconds that each lasts. */
const TUNES = {
  reveal: { notes: [660], each: 0.04 },
  flag: { notes: [880, 1175], each: 0.035 },
  point: { notes: [1319, 988], each: 0.07 },
  count: { notes: [440], each: 0.14 },
  go: { notes: [880], each: 0.35 },
  won: { notes: [523, 659, 784, 1047], each: 0.11 },
  call: { notes: [784, 1047, 784, 1047], each: 0.18 },
  lost: { notes: [196, 147, 98], each: 0.13 },
};
const VOLUME = 0.12;

/** @type {AudioContext | null} */
let audio = null;

/**
 * @param {keyof typeof TUNES} name
 * @param {boolean} [wanted]
 */
export function sound(name, wanted = preferences().sounds) {
  // A browser holds back sound until the page has been touched, and would then play it all at once.
  if (!wanted || navigator.userActivation?.hasBeenActive === false) return;
  const context = (audio ??= new AudioContext());
  context.resume();
  const { notes, each } = TUNES[name];
  notes.forEach((frequency, index) => {
    const at = context.currentTime + index * each;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const fade = new GainNode(context);
    fade.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + each * 1.5);
    tone.connect(fade).connect(context.destination);
    tone.start(at);
    tone.stop(at + each * 1.5);
  });
}
