// The cards owed, as a number that grows and goes round the piles to whoever owes them.

import { angleTo } from "./moments.js";
import { swell } from "./motion.js";
import { byId, step } from "./state.js";

const LARGEST = 1.5;
const orbit = byId("owed");
const figure = orbit.firstElementChild;

let angle = 0;
let shown = 0;

/** Straight to the side, it would cover a pile and, on a phone, the seat as well. */
const clearOfThePiles = (to) => (Math.abs(to) < 100 ? Math.max(-45, Math.min(45, to)) : Math.sign(to) * Math.max(135, Math.abs(to)));

export function showOwed() {
  const { owed, direction } = byId("pile").dataset;
  const count = step.turn === undefined ? 0 : Number(owed);
  orbit.hidden = !count;
  if (count) {
    const clockwise = (((clearOfThePiles(angleTo(step.turn)) - angle) % 360) + 360) % 360;
    angle += direction < 0 && clockwise > 1 ? clockwise - 360 : clockwise;
    orbit.style.rotate = `${angle}deg`;
    Object.assign(figure.style, { rotate: `${-angle}deg`, scale: Math.min(LARGEST, 0.9 + count / 20) });
    figure.textContent = `+${count}`;
    if (count !== shown) swell(figure, 200);
  }
  shown = count;
}
