// The tables on the shared screen, kept up with the glances that gameplay/table/glance.py sends.

import { asClock } from "../countdown.js";
import { paintSuits } from "../suits.js";
import { arrive, flyBacks, shake, spot, stamp } from "../table/motion.js";
import { sound } from "../table/sound.js";
import { fit } from "./fit.js";

const LAST_MOMENT_MS = 2500;
const MOST_FLYING = 6;
const BIG_PENALTY = 4;
// What is stamped for an event, how it looks, and how it sounds.
const MOMENTS = {
  uno: ["uno", "uno"],
  jumped: ["uno", "jump"],
  skipped: ["sign", "skip"],
  timed_out: ["sign", "skip"],
  deflected: ["fair", "whirl"],
  honest: ["fair", "honest"],
  reversed: ["", "whirl"],
  swapped: ["", "whirl"],
  rotated: ["", "whirl"],
  caught: ["alarm", "caught"],
  bluff: ["alarm", "bluff"],
  went_out: ["uno", "went_out"],
};
// These are stamped on the pile. At a seat, the cards that they cost would cover them.
const VERDICTS = ["honest", "bluff", "caught"];

// A table's first glance may come while the scene before it is still on show.
const latest = new Map();
let tables = [];
// The module for other decks and for places, once a scene has needed it.
let decks = null;

export const all = () => tables;
export const hasJustEnded = (...some) =>
  (some.length ? some : tables).some(({ endedAt }) => performance.now() - endedAt < LAST_MOMENT_MS);

/** Clockwise from the bottom, on a curve between an ellipse and a rectangle. */
function place(seat, number, count) {
  const angle = (2 * Math.PI * number) / count;
  const squared = (side) => Math.sign(side) * Math.abs(side) ** 0.8;
  seat.style.setProperty("--x", (-squared(Math.sin(angle))).toFixed(3));
  seat.style.setProperty("--y", squared(Math.cos(angle)).toFixed(3));
}

async function bringDecks(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  document.head.append(link);
  [decks] = await Promise.all([import("./decks.js"), styled]);
  tables.forEach(show);
  fit();
}

export function takeOver(scene) {
  const styles = scene.querySelector("[data-deck-styles]")?.dataset.deckStyles;
  if (styles && !document.querySelector(`link[href="${styles}"]`)) bringDecks(styles);
  paintSuits();
  tables = [...scene.querySelectorAll("[data-match]")].map((element) => {
    const seats = [...element.querySelectorAll("li")];
    // Two face each other across the width.
    for (const [number, seat] of seats.entries()) place(seat, seats.length === 2 ? number + 0.5 : number, seats.length);
    const match = Number(element.dataset.match);
    return {
      match,
      element,
      seats,
      state: latest.get(match),
      seenAt: 0,
      endedAt: -Infinity,
      part: (name) => element.querySelector(`.${name}`),
    };
  });
  for (const match of latest.keys()) if (!tables.some((table) => table.match === match)) latest.delete(match);
  tables.forEach(show);
}

export function hear(glance) {
  const state = { ...glance, heardAt: performance.now() };
  latest.set(state.match, state);
  const table = tables.find(({ match }) => match === state.match);
  if (!table) return;
  const before = table.state;
  table.state = state;
  show(table);
  if (state.version !== before?.version + 1) return;
  if (state.over) table.endedAt = state.heardAt;
  if (table.element.matches(".large")) {
    for (const event of decks?.play(table, state.events) ?? state.events) play(table, event);
  } else if (state.events.some(({ kind }) => kind === "uno") && !document.querySelector(".large")) sound("uno");
}

export function show(table) {
  const { element, seats, state, part } = table;
  if (!state) return;
  Object.assign(element.dataset, { color: state.color ?? "", direction: state.direction });
  element.classList.toggle("over", state.over);
  element.classList.toggle("is-paused", state.paused);
  element.classList.toggle("tense", state.tense);
  if (part("top").shown !== state.top || state.events.some(({ kind }) => kind === "played")) {
    // The card before it stays, so that the pile is not bare while this one flies.
    part("under").replaceChildren(...part("top").querySelectorAll(".card"));
    part("top").innerHTML = part("top").shown = state.top;
  }
  part("news").innerHTML = state.news;
  part("owed").textContent = state.owed ? `+${state.owed}` : "";
  seats.forEach((seat, number) => {
    seat.setAttribute("aria-current", number === state.turn);
    seat.classList.toggle("absent", state.absent.includes(number));
    seat.classList.toggle("last-card", !state.over && state.counts[number] === 1);
    seat.classList.toggle("first", state.ranks[number] === 1);
    seat.querySelector(".count").textContent = state.counts[number];
  });
  decks?.show(table);
}

export function showClocks() {
  for (const { state, seats, part } of tables.filter((table) => table.state)) {
    const now = state.now + (state.running ? performance.now() - state.heardAt : 0);
    const left = (until) => Math.ceil(Math.max(0, until - Math.max(0, now)) / 1000);
    part("time").textContent = state.ends && !state.over ? asClock(left(state.ends)) : "";
    if (!state.over)
      seats[state.turn].querySelector(".seconds").textContent = state.deadline ? left(state.deadline) : "";
  }
}

function play({ seats, part }, { kind, seat, count }) {
  const pile = part("top").firstElementChild;
  const at = spot(seats[seat]?.querySelector(".avatar") ?? pile);
  const words = document.getElementById("phrases").content.querySelector(`[data-name="${kind}"]`);
  if (kind === "played") {
    arrive(pile, at, { spin: -70 });
    sound("card");
  } else if (kind === "drew") {
    flyBacks(Math.min(count, MOST_FLYING), spot(part("deck")), { ...at, width: at.width / 2 });
    sound(count >= BIG_PENALTY ? "slam" : count > 1 ? "blow" : "draw");
    if (count < 2) return;
    stamp(`+${count}`, at, "big alarm");
    shake(seats[seat].querySelector(".avatar"));
  } else if (MOMENTS[kind]) {
    const [look, noise] = MOMENTS[kind];
    stamp(words, VERDICTS.includes(kind) ? spot(part("middle")) : at, `big ${look}`);
    sound(noise);
  }
}
