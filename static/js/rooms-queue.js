// The waiting page: it keeps its place, runs the bar until the bots come, and goes to the table.

import { stayAwake } from "./awake.js";
import { leaveFor, send } from "./link.js";
import { patience, travelMs } from "./round-trip.js";

const PING_MS = 1000;
// Without its socket the page asks instead, which costs the server far more.
const PINGS_A_POLL = 3;
const POLL_MS = 4000;

const gathering = document.getElementById("gathering");
const cancel = document.getElementById("queue-cancel");
const socket = document.getElementById("socket");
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
  if (leaving) return;
  send(socket, { do: "ping" });
  if (++unheard % PINGS_A_POLL === 0) htmx.trigger(gathering, "uno:poll");
}

stayAwake();
runBar();
new MutationObserver(runBar).observe(gathering, { childList: true });
setInterval(stay, PING_MS);
socket.addEventListener("htmx:wsAfterMessage", () => (unheard = 0));
gathering.addEventListener("htmx:configRequest", ({ detail }) => (detail.timeout = patience(POLL_MS, 4)));
// On a slow link the place would lapse before the socket is open.
if (travelMs() > PING_MS) addEventListener("DOMContentLoaded", () => htmx.trigger(gathering, "uno:poll"));

// Cancelling empties the place too, and news of that must not cancel the way that it leads.
cancel.addEventListener("submit", ({ defaultPrevented }) => (leaving ||= !defaultPrevented));
document.body.addEventListener("uno:match", ({ detail }) => {
  if (leaving || !detail.url) return;
  leaving = true;
  leaveFor(detail.url);
});
addEventListener("pagehide", () => leaving || navigator.sendBeacon(cancel.dataset.away, new FormData(cancel)));
