// What was true when a page was made is not shown once it may be untrue: after Back, or after midnight.

const CHECK_MS = 1000;
// Everyone's day ends together.
const SPREAD_MS = 3000;
const ASK_AGAIN_MS = 10000;

// A browser may keep a whole page in memory, even one that it was told not to store.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.style.display = "none";
  location.reload();
});

// Back and Reload then ask for this address afresh, rather than offer to send again a form that led here.
if ("posted" in document.body.dataset) history.replaceState(null, "");

// The date runs on while a device sleeps, and the steady clock while someone sets the date back.
const after = (ms) => ({ date: Date.now() + ms, steady: performance.now() + ms });
const hasCome = ({ date, steady }) => Date.now() >= date || performance.now() >= steady;
const deadlines = new WeakMap();

/** A part with data-expires-in gets `uno:expired` after that many seconds, until it is replaced. */
function expire() {
  for (const part of document.querySelectorAll("[data-expires-in]")) {
    if (!deadlines.has(part)) deadlines.set(part, after(part.dataset.expiresIn * 1000 + Math.random() * SPREAD_MS));
    if (document.hidden || !hasCome(deadlines.get(part))) continue;
    deadlines.set(part, after(ASK_AGAIN_MS));
    part.dispatchEvent(new Event("uno:expired"));
  }
}

expire();
setInterval(expire, CHECK_MS);
for (const event of ["visibilitychange", "htmx:afterSwap"]) document.addEventListener(event, expire);
