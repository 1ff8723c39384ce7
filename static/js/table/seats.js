// Whose turn it is, who is exposed or down to one card, and each hidden hand as a fan of backs.

import { faceDown } from "./motion.js";
import { backAt, game, heldAt, seats, step } from "./state.js";

const MOST_BACKS = 7;
const DEGREES_APART = 7;

function showBacks(seat) {
  const [fan, count] = [seats[seat].querySelector(".backs"), Math.min(heldAt(seat), MOST_BACKS)];
  if (fan.children.length === count) return;
  while (fan.children.length > count) fan.lastChild.remove();
  while (fan.children.length < count) fan.append(faceDown(backAt(seat)));
  for (const [place, back] of [...fan.children].entries())
    back.style.rotate = `${(place - (count - 1) / 2) * DEGREES_APART}deg`;
}

export function showSeats() {
  seats.forEach((seat, number) => {
    seat.setAttribute("aria-current", number === step.turn);
    seat.classList.toggle("exposed", step.exposed.has(number));
    seat.classList.toggle("last-card", !step.over && heldAt(number) === 1);
    showBacks(number);
  });
  game.querySelector(".felt").classList.toggle(
    "tense",
    seats.some((seat) => seat.matches(".last-card")),
  );
}
