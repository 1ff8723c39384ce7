// No Mercy: a Roulette's cards are turned one by one. The table is up to date beneath them, and play goes on.

import { later, listen } from "../lifetime.js";
import { spots } from "./moments.js";
import { animate, shake, stamp, still } from "./motion.js";
import { BELL, DRUM, SNAP, SOUNDS, WOOD, sound } from "./sound.js";
import { byId, faceAt, game, heldAt, nameAt, seats, step } from "./state.js";
import { announce } from "./voice.js";

const SLOWEST_MS = 420;
const ALL_TURNED_MS = 2600;
const STAY_MS = 1500;

Object.assign(SOUNDS, {
  turned: [
    [SNAP, [0]],
    [{ ...WOOD, ring: 0.06 }, [14]],
  ],
  stopped: [
    [BELL, [15, 22], 0.08],
    [DRUM, [-17]],
  ],
});

function spin({ seat, count }, cards) {
  const strip = Object.assign(document.createElement("div"), { id: "roulette" });
  const [row, figure] = [document.createElement("p"), document.createElement("b")];
  strip.setAttribute("aria-hidden", true);
  strip.append(faceAt(seat).cloneNode(), row, figure);
  byId("roulette")?.remove();
  game.querySelector(".words").append(strip);
  const gap = still() ? 0 : Math.min(SLOWEST_MS, ALL_TURNED_MS / count);

  function turn(card, place) {
    row.append(card);
    figure.textContent = `+${place + 1}`;
    animate(card, [{ transform: "translateY(-2.5rem) scale(0, 1.5)" }, { transform: "none" }], { duration: 260 });
    if (place < count - 1) return gap && sound("turned");
    strip.classList.add("stopped");
    stamp(`+${count}`, spots.seats[seat], "big alarm");
    shake(seats[seat]);
    sound("stopped");
  }

  for (const [place, card] of cards.entries()) later(turn, place * gap, card.cloneNode(true), place);
  later(() => strip.remove(), (gap ? count * gap : ALL_TURNED_MS) + STAY_MS);
  return count * gap;
}

function takeStep({ detail }) {
  const cards = [...byId("shown").children];
  if (!detail.follows || !cards.length) return;
  // It is shown here, and not as an ordinary draw.
  const drew = step.events.find(({ kind }) => kind === "drew");
  step.events = step.events.filter((event) => event !== drew);
  detail.busyFor = spin(drew, cards);
  later(announce, 0, cards.map((card) => card.getAttribute("aria-label")).join(", "));
}

function readGauges() {
  const told = (seat) => `${nameAt(seat)}: ${byId(`gauge-${seat}`).getAttribute("aria-label")}`;
  announce([...seats.keys()].filter(heldAt).map(told).join(". "));
}

export function mount() {
  listen(game, "uno:step", takeStep);
  byId("read-table").addEventListener("click", readGauges);
}
