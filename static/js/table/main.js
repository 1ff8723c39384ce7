// Follows htmx's swaps, whether a socket or a replay feeds them.

import { stayAwake } from "../awake.js";
import { whenLinked } from "../link.js";
import "../suits.js";
import { now, setTime, showClocks } from "./clock.js";
import * as commands from "./commands.js";
import "./drag.js";
import "./emotes.js";
import * as hand from "./hand.js";
import "./keys.js";
import { deliver } from "./messages.js";
import * as moments from "./moments.js";
import { FLIGHT_MS } from "./motion.js";
import "./names.js";
import { showOwed } from "./owed.js";
import { noteMove } from "./recap.js";
import { showSeats } from "./seats.js";
import { sound } from "./sound.js";
import { byId, expireExposures, game, live, may, mayJumpIn, readStep, socket, step, you, yourTurn } from "./state.js";
import { announce, hint, promptText, showTitle, tip } from "./voice.js";
// Last, since it may open the chat, which the announcer has to notice.
import { pauseInTyping } from "../drafts.js";

const TICK_MS = 50;
const LAST_MOMENT_MS = 2200;

let lostFocus = null;
let ending = false;
let hadStandIn = false;

function showTable() {
  showSeats();
  game.classList.toggle("your-turn", live && yourTurn());
  game.classList.toggle("paused", step.paused);
  moments.showPile();
  showOwed();
  commands.showControls();
  showTitle();
}

function tell(isNewChoice) {
  announce(byId("news").textContent);
  if (isNewChoice && live && (yourTurn() || mayJumpIn())) {
    announce(promptText());
    sound("turn", 250);
  }
  hint();
}

function finish() {
  ending = true;
  setTimeout(moments.playEnding, FLIGHT_MS);
  setTimeout(async () => {
    await pauseInTyping();
    await whenLinked(socket);
    location.reload();
  }, LAST_MOMENT_MS);
}

/** It is now the only card that may be played. */
function focusDrawnCard() {
  const drew = step.events.some(({ kind, seat }) => kind === "drew" && seat === you);
  if (drew && yourTurn() && !may("draw") && !may("accept") && !document.querySelector("dialog[open]")) hand.focusCard();
}

function takeStep() {
  const before = { ...step };
  readStep();
  setTime(step.now);
  const follows = step.version === before.version + 1;
  if (!follows && step.version !== before.version) moments.skipAhead();
  hand.settle(follows ? moments.playStep(commands.tappedCard()) : {});
  commands.settle();
  showTable();
  showClocks();
  noteMove();
  if (step.decision !== before.decision) tip();
  // A socket that comes back repeats the step that is already shown.
  if (step.version !== before.version) tell(step.decision !== before.decision || before.paused);
  else if (byId("stand-in") && !hadStandIn) announce(promptText());
  hadStandIn = Boolean(byId("stand-in"));
  if (lostFocus !== null) restoreFocus();
  if (follows && live) focusDrawnCard();
  if (step.over && live && !ending) finish();
}

function restoreFocus() {
  const successor = byId(lostFocus);
  lostFocus = null;
  if (successor) successor.focus();
  else hand.focusCard();
}

function replace(old, fresh) {
  // A new socket and a replay send everything. What has not changed keeps its focus and its motion.
  old.removeAttribute("hx-swap-oob");
  if (old.isEqualNode(fresh)) return;
  if (old.id === "pile") moments.cover(old);
  if (old.contains(document.activeElement)) lostFocus = document.activeElement.id;
  old.replaceWith(fresh);
}

function swap(old, fresh) {
  if (old.id === "hand") hand.receive(fresh);
  else replace(old, fresh);
  if (old.id === "step") takeStep();
}

// The table's fragments have no htmx attributes, so they can skip its clean-up and set-up of every element.
game.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { detail } = event;
  const belongsToAFeed = detail.target.closest("#game [data-feed]");
  if (belongsToAFeed) return;
  event.preventDefault();
  const fresh = detail.fragment.firstChild;
  if (!deliver(fresh)) swap(detail.target, fresh);
});

for (const dialog of document.querySelectorAll("body > dialog:not(.picker)")) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}

readStep();
setTime(step.now, performance.getEntriesByType("navigation")[0]?.responseStart);
hand.settle();
showTable();
showClocks();
noteMove();
game.toggleAttribute("data-ready", true);

if (live) {
  stayAwake();
  commands.listen();
  if (now() < 0) moments.playDeal();
  setTimeout(tell, 150, true);
  setInterval(() => {
    if (expireExposures(now())) showTable();
    showClocks();
    hand.showDealt();
  }, TICK_MS);
}
