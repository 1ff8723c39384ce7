// A seat goes out, or is knocked out, and the match goes on.

import { later, listen } from "../lifetime.js";
import { banner, flash, ripple } from "./drama.js";
import { spots } from "./moments.js";
import { FLIGHT_MS, animate, flyBacks, shake, swell } from "./motion.js";
import { BELL, BUZZES, CYMBAL, DRUM, HORN, SOUNDS, sound } from "./sound.js";
import { backAt, countAt, faceAt, game, heldAt, live, phrase, step, you } from "./state.js";
import { announce } from "./voice.js";

// The draw that did it is seen first.
const AFTER_THE_BLOW_MS = 900;

BUZZES.knocked_out = [200, 80, 300];
SOUNDS.knocked_out = [
  [{ ...DRUM, ring: 0.9 }, [-22]],
  [CYMBAL, [0]],
  [{ ...HORN, slide: 0.6 }, [-14, -8]],
  [BELL, [19, 19, 19], 0.16, 0.45],
];

function showPlace({ seat }) {
  banner("gold", { title: countAt(seat).getAttribute("aria-label"), detail: [], seat });
  ripple("gold", spots.seats[seat]);
  swell(countAt(seat));
  if (seat === you) flash("gold");
  sound(seat === you ? "won" : "went_out");
}

function showKnockOut({ seat }) {
  banner("knock-out", { title: phrase("knocked_out").textContent, detail: [], seat });
  ripple("red", spots.seats[seat]);
  flash("red");
  flyBacks(10, spots.seats[seat], spots.top, { gap: 45, picture: backAt(seat) });
  animate(faceAt(seat), [{ transform: "scale(1.6) rotate(-330deg)", filter: "none", offset: 0 }], { duration: 800 });
  shake(game.querySelector(".felt"), 14);
  sound("knocked_out");
  if (seat === you) announce(countAt(seat).getAttribute("aria-label"));
}

/** The match's last moment is about to take the whole screen, so it gets the words. */
function showLastKnockOut() {
  if (!step.events.some(({ kind }) => kind === "knocked_out")) return;
  phrase("over").textContent = phrase("knocked_out").textContent;
  sound("knocked_out");
}

/** Nobody can swap hands with a seat that is out. */
function trimTargets() {
  for (const option of document.querySelectorAll("#pick-target [data-target]")) {
    if (!heldAt(option.dataset.target)) option.remove();
  }
}

function takeStep({ detail }) {
  trimTargets();
  if (!detail.follows) return;
  if (step.over && live) return showLastKnockOut();
  for (const event of step.events) {
    if (event.kind === "finished") later(showPlace, FLIGHT_MS, event);
    if (event.kind === "knocked_out") later(showKnockOut, detail.busyFor ?? AFTER_THE_BLOW_MS, event);
  }
}

export function mount() {
  listen(game, "uno:step", takeStep);
  trimTargets();
}
