// Speaks what was played and whose turn it is. The whole room hears it, so it says only what everyone can see:
// the sentences that gameplay/table/news.py marks, and never a prompt of your own, which may name a card.

import { atEnd } from "../lifetime.js";
import { byId, game, phrase, step, yourTurn } from "./state.js";

let following; // aborted when the switch goes off
let speaking, next; // one line is being said, and at most one waits: the newest
let told;

function say(text) {
  const line = Object.assign(new SpeechSynthesisUtterance(text), { lang: language() });
  line.onend = line.onerror = () => {
    if (speaking !== line) return;
    const waiting = next;
    speaking = next = null;
    if (waiting) say(waiting.text);
  };
  speaking = line;
  speechSynthesis.speak(line);
}

/** Voices are listed by country. */
const language = () => document.documentElement.lang.replace(/^zh.*/, "zh-CN").replace(/^ko$/, "ko-KR");

function hush() {
  speaking = next = null;
  speechSynthesis.cancel();
}

function sayNow(text) {
  hush();
  say(text);
}

const sentences = (...parts) => parts.filter(Boolean).join(" ");

function tell() {
  if (step.version === told.version) return;
  const fresh = [...byId("news").querySelectorAll("[data-aloud]")].map((each) => each.textContent);
  // A draw leaves the card to match as it was, so a play that still waits is still worth saying.
  const news = sentences(...fresh) || next?.news;
  const lesson = byId("cue")?.firstElementChild.textContent.trim();
  const before = told;
  told = { version: step.version, turn: step.paused ? null : step.turn, lesson };
  const isNewTurn = told.turn !== before.turn || step.events.some(({ kind }) => kind === "played");
  if (lesson && lesson !== before.lesson) return sayNow(lesson);
  if (lesson === undefined && isNewTurn && yourTurn()) return sayNow(sentences(news, phrase("your_turn").textContent));
  const whose = lesson === undefined && isNewTurn && byId("prompt").querySelector(".waiting")?.textContent;
  const text = sentences(news, whose);
  if (text && speaking) next = { text, news };
  else if (text) say(text);
}

/** Its cards are laid out for everyone alike, so its answers to a wrong tap give nothing away. */
function followLessonTips(signal) {
  const tips = new MutationObserver(() => byId("tip").textContent && sayNow(byId("tip").textContent));
  tips.observe(byId("tip"), { childList: true });
  signal.addEventListener("abort", () => tips.disconnect());
}

function stop() {
  following?.abort();
  hush();
}

export function turn(on) {
  stop();
  if (!on) return;
  following = new AbortController();
  const { signal } = following;
  told = {};
  // Once the whole step has been taken.
  game.addEventListener("uno:step", () => queueMicrotask(tell), { signal });
  addEventListener("pagehide", hush, { signal });
  if (byId("cue")) followLessonTips(signal);
  atEnd(stop);
  tell();
}
