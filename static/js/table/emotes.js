// Sends emotes, and shows them as speech bubbles.

import { later } from "../lifetime.js";
import { tell } from "./commands.js";
import { on } from "./messages.js";
import { spot, stamp } from "./motion.js";
import { isOn } from "./settings.js";
import { sound } from "./sound.js";
import { byId, nameAt, seats, you } from "./state.js";
import { announce } from "./voice.js";

const bubbles = new Map();

function say({ seat }, { firstChild: words }) {
  if (seat !== you && !isOn("emotes")) return;
  bubbles.get(seat)?.remove();
  bubbles.set(seat, stamp(words, spot(seats[seat].querySelector(".name")), "bubble", { stay: 2600 }));
  announce(`${nameAt(seat)}: ${words.textContent.trim()}`);
  sound("pop");
}

on("emote", say);
// It waits for the move that it answers.
on("reaction", (...said) => isOn("reactions") && later(say, 700, ...said));

export function mount() {
  bubbles.clear();
  byId("emotes")?.addEventListener("click", ({ target, currentTarget }) => {
    const emote = target.closest("[data-emote]")?.dataset.emote;
    if (!emote) return;
    tell({ do: "emote", emote });
    currentTarget.close();
  });
}
