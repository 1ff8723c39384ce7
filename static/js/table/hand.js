// Your cards. The server's hand is merged into this one, so a card that stays keeps its element, its
// focus and the finger on it.

import { later, listen, observing } from "../lifetime.js";
import { FLIGHT_MS, arrive, still } from "./motion.js";
import { byId, live, mayJumpIn, step, you } from "./state.js";

const THUMB_PX = 32;
const MOST_ROWS = 4;

let hand, incoming, touched, afterTouch;

export const cards = () => [...(hand?.querySelectorAll("[data-card]") ?? [])];

export function receive(fragment) {
  incoming = [...fragment.children];
}

/** Shows the hand last received. New cards come `from` a spot; `renewed` means that all of them are new. */
export function settle(arrival = {}) {
  if (touched && incoming) afterTouch = arrival;
  else if (incoming) merge(arrival);
  markPlayable();
}

function merge({ from, renewed, delay = 0 }) {
  const held = cards();
  // Of two alike, the one that was tapped is the one to go.
  const spare = [...held].sort((one, other) => one.matches(".played") - other.matches(".played"));
  const wanted = incoming.map((card) => {
    const kept = renewed ? -1 : spare.findIndex((old) => old.dataset.card === card.dataset.card);
    return kept < 0 ? card : spare.splice(kept, 1)[0];
  });
  const fresh = wanted.filter((card) => !card.isConnected);
  incoming = null;
  for (const card of spare) {
    if (card === document.activeElement) passFocusOn(card, held.indexOf(card));
    else card.remove();
  }
  for (const [place, card] of wanted.entries()) {
    if (card.isConnected) continue;
    if (place) wanted[place - 1].after(card);
    else hand.prepend(card);
  }
  // Cards make room only as the new ones land, so a finger already on its way still finds its card.
  for (const card of wanted) card.style.transitionDelay = fresh.length ? `${delay + 200}ms` : "";
  layOut();
  if (from) dealIn(fresh, from, delay);
}

/** Removing a focused card forces a layout, and so does focusing another. Just before a frame, one serves for all three. */
function passFocusOn(gone, place) {
  delete gone.dataset.card;
  delete gone.dataset.playable;
  requestAnimationFrame(() => {
    const hadFocus = gone === document.activeElement;
    gone.remove();
    if (hadFocus) focusCard(cards()[place] ?? cards().at(-1));
  });
}

const dealing = new Set();

/** One at a time, which also spreads the work of drawing a whole new hand over many frames. */
export function dealIn(fresh, from, delay = 0, gap = Math.min(90, 500 / fresh.length)) {
  if (still()) return;
  fresh.forEach(({ firstChild: picture }, place) => {
    const face = picture.removeChild(picture.firstChild);
    dealing.add({ picture, face, from, due: performance.now() + delay + place * gap });
    picture.toggleAttribute("hidden", true);
    later(showDealt, delay + place * gap + 1);
  });
}

/** Whichever timer comes shows every card that is due, so a late or a lost one hides nothing. */
export function showDealt() {
  for (const card of dealing) {
    const late = performance.now() - card.due;
    if (late < 0) continue;
    dealing.delete(card);
    card.picture.append(card.face);
    card.picture.toggleAttribute("hidden", false);
    if (late < FLIGHT_MS) arrive(card.picture, card.from);
  }
}

/** The fewest rows that leave every card a strip as wide as a thumb, or else the widest strips. */
function arrangement(count, { width, height, abreast }) {
  const plans = [];
  for (let rows = 1; rows <= MOST_ROWS; rows++) {
    const columns = Math.ceil(count / rows);
    const cardHeight = height / (1 + (rows - 1) * 0.4 + (rows > 1 ? 0.02 : 0.14));
    const cardWidth = Math.floor(Math.min(cardHeight / 1.5, width / abreast));
    const across = Math.min(cardWidth * (rows > 1 ? 0.9 : 0.72), (width - cardWidth) / (columns - 1 || 1));
    const down = cardHeight * 0.4;
    const reach = Math.min(across, rows > 1 ? down : Infinity);
    plans.push({ rows, columns, cardWidth, across, down, reach });
    if (reach >= Math.max(THUMB_PX, cardWidth * 0.36)) return plans.at(-1);
  }
  return plans.sort((one, other) => other.reach - one.reach)[0];
}

let room;

function layOut() {
  const all = cards();
  const { rows, columns, cardWidth, across, down } = arrangement(all.length, room);
  hand.classList.toggle("rows", rows > 1);
  all.forEach((card, place) => {
    const [row, column] = [Math.floor(place / columns), place % columns];
    const inRow = Math.min(columns, all.length - row * columns);
    const offCentre = column - (inRow - 1) / 2;
    const bend = rows > 1 ? 0 : offCentre / Math.max(3, (inRow - 1) / 2);
    const x = room.width / 2 + offCentre * across - cardWidth / 2;
    const y = rows > 1 ? row * down : (room.height - cardWidth * 1.5) * 0.45 + bend ** 2 * cardWidth * 0.08;
    card.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    card.style.width = `${column === inRow - 1 ? cardWidth : across}px`;
    card.style.height = `${row === rows - 1 ? cardWidth * 1.5 : down}px`;
    Object.assign(card.firstChild.style, {
      width: `${cardWidth}px`,
      height: `${cardWidth * 1.5}px`,
      rotate: `${bend * 5}deg`,
    });
  });
}

function markPlayable() {
  const jumping = live && mayJumpIn();
  hand?.classList.toggle("deciding", jumping || (live && step.turn === you));
  hand?.classList.toggle("jumping", jumping);
  const fitting = new Set(step.moves.map(({ card }) => card));
  for (const card of cards()) {
    const playable = fitting.has(card.dataset.card);
    card.toggleAttribute("data-playable", playable);
    card.setAttribute("aria-disabled", !playable);
  }
  makeTabStop(cards().find((card) => card === document.activeElement) ?? firstChoice());
}

const firstChoice = () => hand?.querySelector("[data-playable]") ?? cards()[0];

function makeTabStop(chosen) {
  for (const card of cards()) {
    // Even an unchanged value, written to the focused card, makes the browser lay the page out at once.
    const index = card === chosen ? 0 : -1;
    if (card.tabIndex !== index) card.tabIndex = index;
  }
}

export function focusCard(card = firstChoice()) {
  makeTabStop(card);
  card?.focus({ preventScroll: true });
}

/** Moves the focus along the hand, round its ends, to the next card that passes the test. */
export function moveFocus(by, passes = () => true) {
  const all = by > 0 ? cards() : cards().reverse();
  const next = all.indexOf(document.activeElement) + 1;
  focusCard([...all.slice(next), ...all.slice(0, next)].find(passes));
}

function release() {
  touched = false;
  if (afterTouch) settle(afterTouch);
  afterTouch = null;
}

function measure() {
  // A card is so narrow that this many would fit side by side.
  const abreast = getComputedStyle(hand).getPropertyValue("--abreast") || 4.2;
  room = { width: hand.clientWidth, height: hand.clientHeight, abreast };
  layOut();
}

export function mount() {
  [hand, incoming, touched, afterTouch] = [byId("hand"), null, false, null];
  dealing.clear();
  if (!hand) return;
  measure();
  observing(new ResizeObserver(measure)).observe(hand);
  let lifting;
  hand.addEventListener("pointerdown", () => {
    clearTimeout(lifting);
    touched = true;
  });
  // The click comes a moment after the finger lifts, and must find the same card.
  for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    listen(window, end, () => {
      if (touched) lifting = later(release, 60);
    });
  }
  listen(window, "click", release);
}
