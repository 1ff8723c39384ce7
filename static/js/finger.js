// Whether a finger is on a button, so that news can wait for its tap.

// The click comes a moment after the finger lifts.
const CLICK_MS = 60;
const LONGEST_PRESS_MS = 5000;

let lifted = null;

export const fingerLifted = () => lifted;

export function watchFinger(part) {
  part.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("button, a, label")) return;
    const press = new AbortController();
    const lift = () => press.abort();
    lifted = new Promise((resolve) => press.signal.addEventListener("abort", () => setTimeout(resolve, CLICK_MS)));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, lift, { signal: press.signal });
    setTimeout(lift, LONGEST_PRESS_MS);
  });
}
