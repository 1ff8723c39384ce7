// Each event's moment: what flies, what is stamped and what is heard.

import { later, listen, observing } from "../lifetime.js";
import { banner, finale, flash, ripple } from "./drama.js";
import { cards, dealIn } from "./hand.js";
import { FLIGHT_MS, animate, arrive, flyBacks, shake, spot, stamp, still, swell } from "./motion.js";
import { sound } from "./sound.js";
import { backAt, byId, countAt, faceAt, game, heldAt, live, phrase, seats, step, you } from "./state.js";
import { announce } from "./voice.js";

const KEPT_DISCARDS = 3;
const MOST_FLYING = 6;
const BIG_PENALTY = 4;
const AFTER_PLAY_MS = FLIGHT_MS * 0.6;

let discards, covered, arrows, lastTurn;
export let spots;

function survey() {
  const avatars = seats.map((_, seat) => spot(faceAt(seat)));
  // The top card may be in flight and the deck spinning, but the place of the discards stays as it is.
  const top = spot(discards);
  spots = {
    deck: { ...spot(byId("deck")), width: top.width },
    centre: spot(byId("centre")),
    top,
    seats: avatars.map((at) => ({ ...at, width: at.width * 0.5 })),
  };
}

export function mount() {
  [discards, covered, arrows, lastTurn] = [byId("discards"), null, 0, undefined];
  // Measuring during an update would force a layout, so it is done whenever something may have moved.
  const resizes = observing(new ResizeObserver(survey));
  for (const part of [game, byId("centre"), ...seats]) resizes.observe(part);
  listen(window, "scroll", survey);
  survey();
}

/** In whole degrees, clockwise from the top of the table. */
export function angleTo(seat) {
  const { x, y } = spots.seats[seat];
  return Math.round((Math.atan2(x - spots.centre.x, spots.centre.y - y) * 180) / Math.PI);
}

export function cover(pile) {
  covered = pile.querySelector(".card");
}

function keepDiscard() {
  const card = covered ?? byId("top").firstChild.cloneNode(true);
  card.style.rotate = `${(step.version % 2 ? 1 : -1) * (6 + Math.random() * 12)}deg`;
  discards.append(card);
  if (discards.children.length > KEPT_DISCARDS) discards.firstChild.remove();
}

function showPlay({ seat, count }, tapped) {
  keepDiscard();
  const from = seat === you && tapped;
  arrive(byId("top"), from || spots.seats[seat], { spin: from ? 0 : -70, to: spots.top });
  if (!from) sound("card");
  if (count)
    flyBacks(Math.min(count - 1, MOST_FLYING), spots.seats[seat], spots.top, { gap: 50, picture: backAt(seat) });
}

const atSeat =
  (name, kind, noise) =>
  ({ seat }) => {
    stamp(phrase(name), spots.seats[seat], kind);
    sound(noise);
  };

const atCentre = (name, kind, noise) => () => {
  stamp(phrase(name), spots.centre, `big ${kind}`);
  sound(noise);
};

function passHand(from, to) {
  if (to !== you)
    flyBacks(Math.min(heldAt(to), seats.length > 4 ? 2 : 5), spots.seats[from], spots.seats[to], {
      picture: backAt(from),
    });
}

const direction = () => Number(byId("pile").dataset.direction);
const stillIn = () => [...seats.keys()].filter(heldAt);
const seatAfter = (seat, by, all = stillIn()) => all.at((all.indexOf(seat) + by) % all.length);

function spotlight(seat, tone) {
  ripple(tone, spots.seats[seat]);
  swell(seats[seat].querySelector(".portrait"));
  if (seat === you || tone === "gold") flash(tone);
}

export const MOMENTS = {
  played({ count }) {
    if (!count) return;
    stamp(`×${count}`, spots.top, "uno");
    sound("whirl");
  },
  jumped({ seat, target }) {
    atSeat("jumped", "uno", "jump")({ seat });
    swell(seats[seat].querySelector(".portrait"));
    shake(seats[target]);
  },
  deflected: atSeat("deflected", "fair", "whirl"),
  drew({ seat, count }) {
    if (seat !== you) flyBacks(Math.min(count, MOST_FLYING), spots.deck, spots.seats[seat], { picture: backAt(seat) });
    swell(countAt(seat), FLIGHT_MS);
    if (count < 2) return sound("draw");
    const big = count >= BIG_PENALTY;
    stamp(`+${count}`, spots.seats[seat], big ? "slam" : "big alarm", { delay: 150, stay: big ? 1500 : 1100 });
    shake(seats[seat], big ? 12 : 5);
    sound(big ? "slam" : "blow", 150);
    if (!big) return;
    spotlight(seat, "red");
    shake(game.querySelector(".felt"), 8);
  },
  swapped({ seat, target }) {
    passHand(seat, target);
    passHand(target, seat);
    atCentre("swapped", "", "whirl")();
  },
  rotated(_, way) {
    for (const seat of stillIn()) passHand(seat, seatAfter(seat, way));
    atCentre("rotated", "", "whirl")();
  },
  reversed: atCentre("reversed", "", "whirl"),
  reshuffled: () => animate(byId("deck"), { transform: "rotate(360deg)" }, { duration: 600 }),
  skipped: atSeat("skipped", "sign", "skip"),
  timed_out: atSeat("timed_out", "sign", "skip"),
};

// The events that get a banner, with its tone. Of several in one step, the first in this list has it.
const HEADLINES = { went_out: "gold", bluff: "violet", honest: "green", caught: "blue", uno: "gold" };

// With its markup, by which a long name is shortened.
const latestNews = () => [...byId("news").cloneNode(true).childNodes];

/** The step's one big moment, if it has any. It is read at once, since a later step may come before it is shown. */
function headlineOf(events, play) {
  const detail = latestNews();
  if (step.over && live) return null;
  for (const [kind, tone] of Object.entries(HEADLINES)) {
    const event = events.find((each) => each.kind === kind);
    if (event) return { noise: kind, tone, title: phrase(kind).textContent, detail, seat: event.target ?? event.seat };
  }
  const owed = { seat: step.turn, count: Number(byId("pile").dataset.owed) };
  const blow =
    play && [owed, ...events.filter(({ kind }) => kind === "drew")].find(({ count }) => count >= BIG_PENALTY);
  return blow && { noise: "threat", tone: "red", title: `+${blow.count}`, detail, seat: play.seat, victim: blow.seat };
}

function showHeadline({ noise, tone, victim, ...told }) {
  banner(tone, told);
  spotlight(victim ?? told.seat, tone);
  sound(noise);
}

/** Where the step's new cards in your hand come from. */
function arrival(delay) {
  for (const { kind, seat, target } of step.events) {
    if (kind === "rotated") return { from: spots.seats[seatAfter(you, -direction())], renewed: true, delay };
    if (kind === "swapped" && [seat, target].includes(you))
      return { from: spots.seats[seat + target - you], renewed: true, delay };
  }
  return { from: spots.deck, delay };
}

/** Plays the step that has just been swapped in. `tapped` is where a tapped card has got to. */
export function playStep(tapped) {
  const [events, way] = [step.events, direction()];
  const play = events.find(({ kind }) => kind === "played");
  const headline = headlineOf(events, play);
  const isOnTheBrink = step.turn !== lastTurn && step.turn !== undefined && heldAt(step.turn) === 1;
  lastTurn = step.turn;
  const playMoments = () => {
    for (const event of events) MOMENTS[event.kind]?.(event, way);
    if (headline) showHeadline(headline);
    else if (isOnTheBrink) sound("heartbeat", 300);
  };
  if (play) showPlay(play, tapped);
  // What a card causes is seen only as it lands, so the frame that starts its flight need not build any of it.
  const delay = play && !still() ? AFTER_PLAY_MS : 0;
  if (delay) later(playMoments, delay);
  else playMoments();
  arrows += events.some(({ kind }) => kind === "reversed") ? 280 : 40;
  byId("direction").firstElementChild.style.rotate = `${arrows}deg`;
  covered = null;
  return arrival(delay);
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
    else
      flyBacks(seats.length > 4 ? 3 : heldAt(seat), spots.deck, spots.seats[seat], {
        delay,
        gap,
        picture: backAt(seat),
      });
  });
  arrive(byId("top"), spots.deck, { delay: 8 * gap, to: spots.top });
}

export function playEnding() {
  const [won, out] = [step.over === "won", step.events.find(({ kind }) => kind === "went_out")];
  const name = out && !won ? "went_out" : step.over;
  const title = phrase(name).textContent;
  finale(won ? "won" : "", { title, detail: latestNews(), seat: won ? you : out?.seat }, spots.centre);
  announce(title);
  sound(name === "void" ? "over" : name);
}

export function showPile() {
  const arrowRing = byId("direction");
  arrowRing.dataset.color = byId("pile").dataset.color;
  arrowRing.classList.toggle("reversed", direction() < 0);
  arrowRing.setAttribute("aria-label", arrowRing.dataset[direction() < 0 ? "anticlockwise" : "clockwise"]);
}
