// What a classic hand never shows: backs and the dark side, hands near their limit, a Roulette, and places.

import "../table/flip-sounds.js";
import { animate, shake, spot, stamp, still } from "../table/motion.js";
import { sound } from "../table/sound.js";

const SLOWEST_TURN_MS = 450;
const LONGEST_ROULETTE_MS = 3500;
const LAST_CARD_STAYS_MS = 1400;
// A knock-out waits for the stamp of the draw that did it.
const AFTER_THE_DRAW_MS = 1000;

const phrase = (name) => document.getElementById("deck-phrases").content.querySelector(`[data-name="${name}"]`);
const card = (picture) => `<span><svg class="card"><use href="#${picture}"/></svg></span>`;

function showCards(holder, pictures) {
  const html = pictures.map(card).join("");
  if (holder.shown !== html) holder.innerHTML = holder.shown = html;
}

function showSeat({ state, roulette }, seat, number) {
  // The end of a Roulette is not given away while its cards are turning.
  const drawing = roulette?.seat === number && roulette.left > 0;
  const count = drawing ? roulette.reaches - roulette.left : state.counts[number];
  const place = drawing ? null : state.places[number];
  seat.querySelector(".count").textContent = count;
  seat.querySelector(".place").textContent = place ?? "";
  seat.classList.toggle("out", place !== null);
  seat.classList.toggle("knocked-out", place !== null && state.knocked_out.includes(number));
  if (state.backs) showCards(seat.querySelector(".hand-backs"), state.backs[number]);
  if (!state.limit) return;
  seat.style.setProperty("--full", count / state.limit);
  seat.classList.toggle("in-danger", count >= state.danger);
}

export function show(table) {
  const { element, seats, state, part } = table;
  if (!state.places) return;
  for (const [number, seat] of seats.entries()) showSeat(table, seat, number);
  if (!state.backs) return;
  element.dataset.side = state.side;
  showCards(part("deck"), [state.pile_back]);
  if (state.owes_color) part("owed").textContent = "+?";
}

/** Returns how long it takes. */
function turnOneByOne(table, { seat, pictures }, knockOut) {
  const holder = table.part("turned");
  const gap = still() ? 0 : Math.min(SLOWEST_TURN_MS, LONGEST_ROULETTE_MS / pictures.length);
  const roulette = { seat, reaches: knockOut?.count ?? table.state.counts[seat], left: pictures.length };
  const later = (ms, act) => setTimeout(() => table.roulette === roulette && act(), ms);
  table.roulette = roulette;
  holder.replaceChildren();
  show(table);
  pictures.forEach((picture, place) => {
    later(place * gap, () => {
      holder.insertAdjacentHTML("beforeend", card(picture));
      animate(holder.lastChild, [{ transform: "rotateY(90deg) scale(1.4)", offset: 0 }], { duration: 240 });
      roulette.left -= 1;
      show(table);
      if (!roulette.left) sound("blow");
      else if (gap) sound("card");
    });
  });
  const lasts = pictures.length * gap;
  later(lasts + LAST_CARD_STAYS_MS, () => holder.replaceChildren());
  return lasts;
}

function flip({ element, part }) {
  const edgeOn = { transform: "perspective(120rem) rotateX(90deg)", offset: 0 };
  part("under").replaceChildren();
  animate(element, [edgeOn], { duration: 700 });
  stamp(phrase(element.dataset.side), spot(part("middle")), "big", { delay: 300, stay: 1400 });
  sound(element.dataset.side);
}

/** Plays the events that are its own, and returns the rest. */
export function play(table, events) {
  const knockOut = events.find(({ kind }) => kind === "knocked_out");
  let delay = AFTER_THE_DRAW_MS;
  return events.filter((event) => {
    const avatar = table.seats[event.seat]?.querySelector(".avatar");
    if (event.pictures) {
      delay = turnOneByOne(table, event, knockOut);
    } else if (event.kind === "flipped") {
      flip(table);
    } else if (event.kind === "skipped_all") {
      stamp(phrase("skipped_all"), spot(table.part("middle")), "big alarm");
      sound("skip");
    } else if (event.kind === "finished") {
      stamp(table.state.places[event.seat], spot(avatar), "big uno", { stay: 1800 });
      sound("went_out");
    } else if (event === knockOut) {
      table.endedAt += delay;
      stamp(phrase("knocked_out"), spot(avatar), "big alarm", { delay, stay: 2200 });
      setTimeout(shake, delay, table.element, 14);
      sound("slam", delay);
    } else {
      return true;
    }
    return false;
  });
}
