// The cards owed, as a number that grows and goes round the piles to whoever owes them.

import { angleTo } from "./moments.js";
import { swell } from "./motion.js";
import { byId, step } from "./state.js";

const LARGEST = 1.35;

let angle, shown;

export function mount() {
  angle = shown = 0;
}

// Only the ring's corners are clear of the piles, the colour's name and the seats. Each side of the table has its own.
function cornerFor(to) {
  if (to > 100 || to < -170) return 132;
  if (to > 5) return 42;
  return to > -65 ? -42 : -132;
}

export function showOwed() {
  const orbit = byId("owed");
  const figure = orbit.firstElementChild;
  const { owed, direction } = byId("pile").dataset;
  const count = step.turn === undefined ? 0 : Number(owed);
  orbit.hidden = !count;
  if (count) {
    const clockwise = (((cornerFor(angleTo(step.turn)) - angle) % 360) + 360) % 360;
    angle += direction < 0 && clockwise > 1 ? clockwise - 360 : clockwise;
    orbit.style.rotate = `${angle}deg`;
    Object.assign(figure.style, { rotate: `${-angle}deg`, scale: Math.min(LARGEST, 0.7 + count / 12) });
    figure.textContent = `+${count}`;
    if (count !== shown) swell(figure, 200);
  }
  shown = count;
}
