// A reward's moment. It takes no focus, and the tap or key that ends it also does what it would have done.

import { atEnd, lifetime, listen } from "./lifetime.js";
import { sound, wake } from "./table/sound.js";
import { toast } from "./toasts.js";

const SHOWN_MS = 5000;

function begin(card) {
  const over = new AbortController();
  const end = () => {
    over.abort();
    card.remove();
  };
  // A click rather than a press, so that a tap on the card cannot land on what it covered.
  for (const type of ["click", "keydown", "wheel", "touchmove"])
    addEventListener(type, end, { capture: true, signal: over.signal });
  setTimeout(end, SHOWN_MS);
  card.hidden = false;
  toast([...card.querySelector("[data-said]").children].map((line) => line.textContent.trim()).join(" "), "sr-only");
  wake();
  sound("coins", 300);
}

function celebrate() {
  const template = document.querySelector("[data-celebration]");
  if (!template) return;
  const card = document.importNode(template.content.firstElementChild, true);
  const screen = lifetime();
  template.remove();
  card.hidden = true;
  card.querySelector("link").onload = () => screen.aborted || begin(card);
  // Outside the screen, whose parts are drawn again when gold changes.
  document.body.append(card);
  atEnd(() => card.remove());
}

export function mount() {
  celebrate();
  listen(document, "htmx:oobAfterSwap", celebrate);
}
