// Whose turn it is, who is exposed, and each hidden hand as a fan of backs.

import { countAt, seats, step } from "./state.js";

const MOST_BACKS = 9;
const DEGREES_APART = 6;

function showBacks(fan, count) {
  if (fan.children.length === count) return;
  while (fan.children.length > count) fan.lastChild.remove();
  while (fan.children.length < count) fan.append(document.createElement("i"));
  for (const [place, back] of [...fan.children].entries()) back.style.rotate = `${(place - (count - 1) / 2) * DEGREES_APART}deg`;
}

export function showSeats() {
  seats.forEach((seat, number) => {
    seat.setAttribute("aria-current", number === step.turn);
    seat.classList.toggle("exposed", step.exposed.has(number));
    showBacks(seat.querySelector(".backs"), Math.min(countAt(number).textContent, MOST_BACKS));
  });
}
