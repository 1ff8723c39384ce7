// The waiting page: it keeps its place, runs the bar until the bots come, and goes to the table.

import { stayAwake } from "./awake.js";
import { isLeaving } from "./departure.js";
import { atEnd, every, listen, observing } from "./lifetime.js";
import { refresh } from "./screens.js";
import { send } from "./socket.js";
import { patience, travelMs } from "./round-trip.js";

const PING_MS = 1000;
// Without its socket the page asks instead, which costs the server far more.
const PINGS_A_POLL = 3;
const POLL_MS = 4000;

export function mount() {
  const gathering = document.getElementById("gathering");
  const cancel = document.getElementById("queue-cancel");
  let progress = 0;
  let run = null;
  let unheard = 0;
  let leaving = false;

  function runBar() {
    if (run) progress += (1 - progress) * (run.effect.getComputedTiming().progress ?? 0);
    const bar = gathering.querySelector("[data-seconds]");
    run = bar?.animate({ scale: [`${progress} 1`, "1 1"] }, { duration: bar.dataset.seconds * 1000 });
  }

  function stay() {
    if (isLeaving()) return;
    send({ do: "ping" });
    if (++unheard % PINGS_A_POLL === 0) htmx.trigger(gathering, "uno:poll");
  }

  const stepAway = () => leaving || navigator.sendBeacon(cancel.dataset.away, new FormData(cancel));

  stayAwake();
  runBar();
  observing(new MutationObserver(runBar)).observe(gathering, { childList: true });
  every(stay, PING_MS);
  listen(document, "uno:html", () => (unheard = 0));
  gathering.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.timeout = patience(POLL_MS, 4);
    // Naming its place would take one that has lapsed up again, and nobody is looking.
    if (document.hidden) detail.formData.delete("shown");
  });
  // On a slow link the place would lapse before the socket is open.
  if (travelMs() > PING_MS) htmx.trigger(gathering, "uno:poll");

  cancel.addEventListener("submit", ({ defaultPrevented }) => (leaving ||= !defaultPrevented));
  listen(document, "uno:stayed", () => (leaving = false));
  // The place is gone, and this address says why.
  listen(document, "uno:match", ({ detail }) => detail.url === location.pathname && refresh());
  listen(window, "pagehide", stepAway);
  // A result has the address of a table, so this waits to see the next screen.
  const goesOn = () => document.querySelector("#gathering, #game[data-live]");
  atEnd(() => queueMicrotask(() => goesOn() || stepAway()));
}
