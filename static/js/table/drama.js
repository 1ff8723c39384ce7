// The means of the big moments. Like all motion they take no clicks, and until the end they leave the piles and
// the hand in sight. Under reduced motion the words are shown standing still, and the rest is left out.

import { animate, float, still } from "./motion.js";
import { byId, faceAt } from "./state.js";

const BANNER_MS = 1900;
const CONFETTI = 44;

const make = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

/** `detail` is a list of nodes or strings. */
function headline(className, { title, detail, seat }) {
  const [holder, words] = [make("div", className), make("div", "")];
  words.append(make("strong", "", title), make("p", ""));
  words.lastChild.append(...detail);
  holder.append(...(seat === undefined ? [] : [faceAt(seat).cloneNode()]), words);
  animate(
    words.firstChild,
    [
      { transform: "scale(2.4)", opacity: 0, offset: 0 },
      { transform: "scale(.92)", opacity: 1, offset: 0.6 },
    ],
    { duration: 420 },
  );
  return holder;
}

/** A band across the table, with a face and a word. It takes the place of the one before. */
export function banner(tone, told) {
  if (document.hidden) return;
  const band = headline(tone, told);
  byId("banner").replaceChildren(band);
  const frames = [
    { transform: "translateX(-45%)", opacity: 0, easing: "ease-out" },
    { transform: "none", opacity: 1, offset: 0.08 },
    { transform: "none", opacity: 1, offset: 0.9, easing: "ease-in" },
    { transform: "translateX(45%)", opacity: 0 },
  ];
  animate(band, frames, { duration: BANNER_MS, easing: "linear", fill: "both" });
  setTimeout(() => band.remove(), BANNER_MS);
}

function fleeting(className, at, frames, options) {
  if (still()) return;
  const piece = make("span", className);
  float(piece, at);
  animate(piece, frames, options).onfinish = () => piece.remove();
}

export function ripple(tone, at) {
  const frames = { transform: ["scale(.25)", "scale(1.6)"], opacity: [1, 1, 0] };
  for (const delay of [0, 170]) fleeting(`ripple ${tone}`, at, frames, { duration: 800, delay });
}

/** The screen's edges glow, once. */
export function flash(tone) {
  fleeting(`flash ${tone}`, { x: 0, y: 0 }, { opacity: [0, 1, 0.6, 0] }, { duration: 900, easing: "linear" });
}

function throwConfetti(from) {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const [across, up] = [(Math.random() - 0.5) * 140, 12 + Math.random() * 26];
    const place = (share, down) =>
      `translate(${across * share}vw, ${down}vh) rotate(${(across * 10 + 200) * share}deg)`;
    const frames = [
      { transform: place(0, 0), opacity: 1, easing: "ease-out" },
      { transform: place(0.7, -up), opacity: 1, offset: 0.3, easing: "ease-in" },
      { transform: place(1.1, 70 - up), opacity: 0.6 },
    ];
    fleeting("confetti", from, frames, { duration: 1500 + Math.random() * 700, easing: "linear" });
  }
}

/** It stays until the result opens. */
export function finale(tone, told, at) {
  const scene = headline(`finale ${tone}`, told);
  byId("banner").replaceChildren();
  float(scene, at);
  animate(scene, { opacity: [0, 1] }, { duration: 200 });
  if (tone === "won") throwConfetti(at);
}
