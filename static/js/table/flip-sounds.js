// How a Flip sounds, at the table and on the shared screen.

import { BELL, BUZZES, CYMBAL, DRUM, HORN, SOUNDS, SWISH } from "./sound.js";

const SWEEP = { ...SWISH, attack: 0.3, ring: 0.55 };

Object.assign(BUZZES, { dark: [40, 80, 200], light: [30, 50, 30] });
Object.assign(SOUNDS, {
  dark: [
    [{ ...SWEEP, filter: ["bandpass", 4200, 200] }, [0]],
    [{ ...DRUM, ring: 1 }, [-24], 0, 0.45],
    [{ ...HORN, ring: 1.8, filter: ["lowpass", 1100, 200] }, [-31, -24, -16], 0, 0.45],
    [BELL, [5, 0, -1, -7], 0.2, 0.5],
  ],
  light: [
    [SWEEP, [0]],
    [CYMBAL, [0], 0, 0.45],
    [BELL, [3, 7, 10, 15, 19], 0.07, 0.45],
  ],
});
