// The keyboard. A shortcut presses the button that a finger would.

import { listen } from "../lifetime.js";
import { moveFocus } from "./hand.js";
import { isOn } from "./settings.js";
import { byId, live, mayJumpIn } from "./state.js";

export const press = (id) => () => byId(id)?.click();
const playable = (card) => "playable" in card.dataset;

const ARROWS = {
  ArrowLeft: () => moveFocus(-1),
  ArrowRight: () => moveFocus(1),
  ArrowUp: () => moveFocus(1, playable),
  ArrowDown: () => moveFocus(-1, playable),
};

export const LETTERS = {
  d: press("deck"),
  k: press("keep"),
  a: press("accept"),
  c: press("challenge"),
  u: press("uno"),
  x: press("catch"),
  j: () => mayJumpIn() && byId("hand").querySelector("[data-playable]")?.click(),
  p: () => (byId("resume") ?? byId("pause"))?.click(),
  b: press("back"),
  e: press("emote-opener"),
  l: press("recap-opener"),
  m: press("sound"),
  h: press("read-hand"),
  t: press("read-table"),
  "?"() {
    // A touch screen lists no keys, but this one has a keyboard too.
    byId("menu").classList.add("by-key");
    byId("menu").showModal();
  },
};

// Under a Korean or Chinese input method, a key is known only by its place.
const letterOf = ({ key, code }) =>
  (/^[ -~]$/.test(key) ? key : (code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? "")).toLowerCase();

function inSheet(sheet, event) {
  const options = [...sheet.querySelectorAll(".options button")];
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (by && options.length)
    return () => options.at((options.indexOf(document.activeElement) + by) % options.length).focus();
  if (event.key === "Escape") return () => sheet.close();
  const letter = letterOf(event);
  return letter === "u" ? LETTERS.u : options[letter - 1] && (() => options[letter - 1].click());
}

function actionFor(event) {
  const sheet = document.querySelector(".sheet[open]");
  if (sheet) return inSheet(sheet, event);
  if (event.target.closest("dialog[open], input, textarea, select")) return null;
  return (live && ARROWS[event.key]) || (isOn("shortcuts") && !event.repeat && LETTERS[letterOf(event)]);
}

function obey(event) {
  // A held Enter would otherwise play card after card.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

export const mount = () => listen(document, "keydown", obey);
