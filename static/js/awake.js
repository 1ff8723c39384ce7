// Keeps the screen on. The browser lets go whenever the tab is hidden, and Safari may want a tap first.

let lock = null;

async function hold() {
  if (document.hidden || (lock && !lock.released)) return;
  lock = { released: false };
  lock = await navigator.wakeLock.request("screen").catch(() => null);
}

export function stayAwake() {
  // Only pages that came over HTTPS, or from the same device, are offered it.
  if (!navigator.wakeLock) return;
  hold();
  for (const chance of ["visibilitychange", "click"]) document.addEventListener(chance, hold);
}
