// The sheets that ask what a play must name: the top one of equal numbers, a colour, or whom to swap with.

import { cards } from "./hand.js";
import { byId, countAt } from "./state.js";

const FIELDS = ["last", "color", "target"];

let picking = null;

const named = (move, field) => String(move[field] ?? "");

function offerEquals(dialog, moves) {
  const options = dialog.querySelector(".options");
  const lasts = new Set(moves.map(({ last }) => last).filter(Boolean));
  const buttons = [...lasts].map((last) => {
    const held = cards().find(({ dataset }) => dataset.card === last);
    const button = Object.assign(document.createElement("button"), { className: "button" });
    button.setAttribute("aria-label", held.getAttribute("aria-label"));
    button.dataset.last = last;
    button.append(held.firstChild.cloneNode(true));
    button.firstChild.removeAttribute("style");
    return button;
  });
  options.replaceChildren(...buttons, options.lastElementChild);
}

function showCounts(dialog) {
  for (const option of dialog.querySelectorAll("[data-target]")) {
    option.querySelector(".cards-held").textContent = countAt(option.dataset.target).getAttribute("aria-label");
  }
}

/** Asks until one of the moves is left, and hands that to `chosen`. */
export function narrow(moves, chosen) {
  const field = FIELDS.find((each) => moves.some((move) => named(move, each) !== named(moves[0], each)));
  if (!field) return chosen(moves[0]);
  const dialog = byId(`pick-${field}`);
  if (field === "last") offerEquals(dialog, moves);
  else showCounts(dialog);
  picking = { dialog, field, moves, chosen };
  // Not modal, so that UNO can still be called first.
  dialog.show();
  dialog.querySelector("button").focus();
}

export function pick(option) {
  const { dialog, field, moves, chosen } = picking;
  dialog.close();
  narrow(
    moves.filter((move) => named(move, field) === option.dataset[field]),
    chosen,
  );
}

export const isPicking = () => Boolean(picking?.dialog.open);
export const stopPicking = () => picking?.dialog.close();

export function mount() {
  picking = null;
}
