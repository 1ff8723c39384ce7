// Keeps the screen on. The browser lets go whenever the tab is hidden, and Safari may want a tap first.

import { atEnd } from "./lifetime.js";

// Long enough to read a result and play again, and too short to light a room all night.
const AFTERWARDS_MS = 120000;

let lock = null;
let isWanted = false;
let timer;

async function hold() {
  if (!isWanted || document.hidden || (lock && !lock.released)) return;
  lock = { released: false };
  lock = await navigator.wakeLock.request("screen").catch(() => null);
}

function letGo() {
  isWanted = false;
  lock?.release?.();
}

export function stayAwake() {
  // Only pages that came over HTTPS, or from the same device, are offered it.
  if (!navigator.wakeLock) return;
  clearTimeout(timer);
  isWanted = true;
  hold();
  atEnd(() => (timer = setTimeout(letGo, AFTERWARDS_MS)));
}

for (const chance of ["visibilitychange", "click"]) document.addEventListener(chance, hold);
