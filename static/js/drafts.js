// What someone is typing outlasts the page, when the site moves them to the table or the result.

import { keep, recall } from "./tab-memory.js";

const PAUSE_MS = 700;
const LONGEST_HOLD_MS = 4000;
const STILL_TYPING_MS = 15000;

const input = document.querySelector("[data-draft]");
const key = `draft-${input?.dataset.draft}`;
let typedAt = 0;

export const keepDraft = () => keep(key, { text: input.value, typedAt });

function restore() {
  const kept = recall(key);
  if (kept) [input.value, typedAt] = [kept.text, kept.typedAt];
  if (!input.value || Date.now() - typedAt > STILL_TYPING_MS) return;
  // The next letter then goes on with the sentence. Anywhere else it might be a shortcut.
  input.closest("dialog")?.showModal();
  input.focus();
}

/** No key can be heard between two pages, so the change waits a little for a pause. */
export async function pauseInTyping() {
  const latest = Date.now() + LONGEST_HOLD_MS;
  while (Date.now() < Math.min(latest, typedAt + PAUSE_MS)) await new Promise((resolve) => setTimeout(resolve, 100));
}

if (input) {
  restore();
  input.addEventListener("input", () => {
    typedAt = Date.now();
    keepDraft();
  });
}
