// Words: what a screen reader hears, and the tips that everyone sees.

import { atEnd, later, observing } from "../lifetime.js";
import { cards } from "./hand.js";
import { byId, countAt, game, may, nameAt, phrase, seats, step, you, yourTurn } from "./state.js";

const TIP_MS = 4500;
const HINT_MS = 6500;
const KEPT_LINES = 8;
const label = (element) => element.getAttribute("aria-label");

let announcer, tipLine, title;

export function announce(text) {
  if (!text) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > KEPT_LINES) announcer.firstChild.remove();
}

export function forgetLinesOf(name) {
  for (const line of [...announcer.children]) if (line.textContent.includes(name)) line.remove();
}

let tipTimer;

export function tip(text = "", isHint = false) {
  clearTimeout(tipTimer);
  tipLine.textContent = text;
  tipLine.hidden = !text;
  announce(text);
  if (text) tipTimer = later(tip, isHint ? HINT_MS : TIP_MS);
}

const hinted = new Set();

/** Explains the most pressing kind of move that is new to this player. Only a first match has the phrases. */
export function hint() {
  if (may("accept") || may("keep")) return;
  const isWorthACall = may("play") || step.exposed.has(you);
  const kinds = ["catch", isWorthACall && "uno", yourTurn() && may("play") ? "play" : "draw"].filter(Boolean);
  const kind = kinds.find((each) => may(each) && !hinted.has(each));
  const words = kind && phrase(`hint_${kind}`);
  if (!words) return;
  hinted.add(kind);
  tip(words.textContent, true);
}

export const promptText = () => byId("prompt").querySelector("p").textContent;

function readHand() {
  announce(cards().map(label).join(", "));
}

function readTable() {
  const pile = byId("pile");
  const facts = [
    label(byId("top")),
    pile.querySelector("p")?.textContent,
    ...[...pile.querySelectorAll("b")].map(label),
  ];
  const players = seats.map((seat, number) =>
    [nameAt(number), label(countAt(number)), ...[...seat.querySelectorAll("em, .total, .open i")].map(label)].join(
      ", ",
    ),
  );
  const timeLeft = game.querySelector(".match-clock")?.textContent.trim().replace(/\s+/g, " ");
  announce([...facts, promptText(), label(byId("direction")), ...players, timeLeft].filter(Boolean).join(". "));
}

export function showTitle() {
  const wanted = yourTurn() && step.moves.length ? `▶ ${phrase("your_turn").textContent} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}

// Everything behind an open dialog is silent, so the announcer goes along into it.
function followDialogs() {
  const host = [...document.querySelectorAll("dialog[open]:not(.picker)")].at(-1) ?? game;
  if (announcer.parentNode === host) return;
  announcer.replaceChildren();
  host.append(announcer);
}

export function mount() {
  [announcer, tipLine, title] = [byId("announcer"), byId("tip"), document.title];
  hinted.clear();
  byId("read-hand")?.addEventListener("click", readHand);
  byId("read-table").addEventListener("click", readTable);
  observing(new MutationObserver(followDialogs)).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // It may have gone into the one dialog that outlasts this screen.
  atEnd(() => announcer.remove());
}
