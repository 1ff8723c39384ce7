// Each event's moment: what flies, what is stamped and what is heard.

import { cards, dealIn } from "./hand.js";
import { FLIGHT_MS, animate, arrive, flyBacks, shake, spot, stamp, swell } from "./motion.js";
import { sound } from "./sound.js";
import { byId, countAt, game, phrase, seats, step, you } from "./state.js";

const KEPT_DISCARDS = 3;
const MOST_FLYING = 6;
const AFTER_PLAY_MS = FLIGHT_MS * 0.6;
const discards = byId("discards");

let covered = null;
let arrows = 0;
let spots;

function survey() {
  const avatars = seats.map((seat) => spot(seat.querySelector(".avatar")));
  // The top card may be in flight and the deck spinning, but the place of the discards stays as it is.
  const top = spot(discards);
  spots = {
    deck: { ...spot(byId("deck")), width: top.width },
    centre: spot(byId("centre")),
    top,
    seats: avatars.map((at) => ({ ...at, width: at.width * 0.6 })),
  };
}

// Measuring during an update would force a layout, so it is done whenever something may have moved.
const resizes = new ResizeObserver(survey);
for (const part of [game, byId("centre"), ...seats]) resizes.observe(part);
addEventListener("scroll", survey);
survey();

export function cover(pile) {
  covered = pile.querySelector(".card");
}

function keepDiscard() {
  const card = covered ?? byId("top").firstChild.cloneNode(true);
  card.style.rotate = `${(step.version % 2 ? 1 : -1) * (6 + Math.random() * 12)}deg`;
  discards.append(card);
  if (discards.children.length > KEPT_DISCARDS) discards.firstChild.remove();
}

const atSeat = (name, kind, noise, whose = "seat") => (event, at, delay) => {
  stamp(phrase(name), at.seats[event[whose]], kind, { delay });
  sound(noise, delay);
};

const atCentre = (name, kind, noise) => (_, at, delay) => {
  stamp(phrase(name), at.centre, `big ${kind}`, { delay });
  sound(noise, delay);
};

function passHand(from, to, at, delay) {
  if (to !== you) flyBacks(Math.min(countAt(to).textContent, seats.length > 4 ? 2 : 5), at.seats[from], at.seats[to], { delay });
}

const direction = () => Number(byId("pile").dataset.direction);
const seatAfter = (seat, by) => (seat + by + seats.length) % seats.length;

const MOMENTS = {
  played({ seat }, at) {
    keepDiscard();
    const tapped = seat === you && at.tapped;
    arrive(byId("top"), tapped || at.seats[seat], { spin: tapped ? 0 : -70, to: at.top });
    if (!tapped) sound("card");
    const owed = byId("pile").querySelector("b");
    if (owed) swell(owed, AFTER_PLAY_MS);
  },
  drew({ seat, count }, at, delay) {
    if (seat !== you) flyBacks(Math.min(count, MOST_FLYING), at.deck, at.seats[seat], { delay });
    swell(countAt(seat), delay + FLIGHT_MS);
    sound(count > 1 && seat === you ? "blow" : "draw", delay);
    if (count < 2) return;
    stamp(`+${count}`, at.seats[seat], "alarm", { delay: delay + 150 });
    shake(seats[seat]);
  },
  swapped(event, at, delay) {
    passHand(event.seat, event.target, at, delay);
    passHand(event.target, event.seat, at, delay);
    atCentre("swapped", "", "whirl")(event, at, delay);
  },
  rotated(event, at, delay) {
    for (const seat of seats.keys()) passHand(seat, seatAfter(seat, direction()), at, delay);
    atCentre("rotated", "", "whirl")(event, at, delay);
  },
  reversed(event, at, delay) {
    arrows += 240;
    atCentre("reversed", "", "whirl")(event, at, delay);
  },
  reshuffled: () => animate(byId("deck"), { transform: "rotate(360deg)" }, { duration: 600 }),
  skipped: atSeat("skipped", "sign", "skip"),
  timed_out: atSeat("timed_out", "sign", "skip"),
  uno: atSeat("uno", "uno", "uno"),
  caught: atCentre("caught", "alarm", "blow"),
  bluff: atCentre("bluff", "alarm", "blow"),
  honest: atCentre("honest", "fair", "whirl"),
};

/** Where the step's new cards in your hand come from. */
function arrival(at, delay) {
  for (const { kind, seat, target } of step.events) {
    if (kind === "rotated") return { from: at.seats[seatAfter(you, -direction())], renewed: true, delay };
    if (kind === "swapped" && [seat, target].includes(you)) return { from: at.seats[seat + target - you], renewed: true, delay };
  }
  return { from: at.deck, delay };
}

/** Plays the step that has just been swapped in. `tapped` is where a tapped card has got to. */
export function playStep(tapped) {
  const at = { ...spots, tapped };
  const delay = step.events.some(({ kind }) => kind === "played") ? AFTER_PLAY_MS : 0;
  for (const event of step.events) MOMENTS[event.kind]?.(event, at, delay);
  arrows += 40;
  byId("direction").firstElementChild.style.rotate = `${arrows}deg`;
  covered = null;
  return arrival(at, delay);
}

/** After a jump in time, the cards under the top one are not known. */
export function skipAhead() {
  discards.replaceChildren();
  covered = null;
}

export function playDeal() {
  survey();
  const gap = 150;
  seats.forEach((_, seat) => {
    const delay = 1 + (seat * gap) / seats.length;
    if (seat === you) dealIn(cards(), spots.deck, delay, gap);
    else flyBacks(seats.length > 4 ? 3 : 7, spots.deck, spots.seats[seat], { delay, gap });
  });
  arrive(byId("top"), spots.deck, { delay: 8 * gap, to: spots.top });
}

export function playEnding(stay) {
  stamp(phrase(step.over), spots.centre, `big ${step.over}`, { delay: FLIGHT_MS, stay });
  sound(step.over === "won" ? "won" : "over", FLIGHT_MS);
}

export function showPile() {
  const arrowRing = byId("direction");
  arrowRing.dataset.color = byId("pile").dataset.color;
  arrowRing.classList.toggle("reversed", direction() < 0);
  arrowRing.setAttribute("aria-label", arrowRing.dataset[direction() < 0 ? "anticlockwise" : "clockwise"]);
}
