// Taps become commands. A tap only ever picks among the moves that the server listed.

import { leaveFor, send } from "../link.js";
import { complain, toast } from "../toasts.js";
import { focusCard } from "./hand.js";
import { on } from "./messages.js";
import { depart, shake, spot } from "./motion.js";
import { sound } from "./sound.js";
import { byId, countAt, game, may, movesLike, phrase, socket, step } from "./state.js";
import { tip } from "./voice.js";

const SHOUTS = ["uno", "catch"];

let sent = null; // the decision that awaits its answer
let picking = null;
let leaving = false;

/** Says whether it was sent. */
export function tell(command) {
  const isSent = send(socket, command);
  if (!isSent) complain("offline");
  return isSent;
}

// Unlike a move, this cannot go stale. It is sent again until the table shows that it has arrived.
function leave() {
  leaving = true;
  if (!send(socket, { do: "leave" })) toast(phrase("leaving_later").textContent);
}

function decide(move, button) {
  if (!tell({ ...move, decision: step.decision })) return shake(button);
  sent = { button, decision: step.decision };
  game.toggleAttribute("data-busy", true);
  button.classList.add(move.card ? "played" : "pressed");
  tip();
  if (!move.card) return;
  sent.flight = depart(button.firstChild, spot(byId("top")));
  if (button === document.activeElement) focusCard(button.nextElementSibling ?? button.previousElementSibling ?? button);
  sound("card");
}

/** Takes back what a tap showed ahead of the server. */
function undo() {
  sent?.flight?.cancel();
  sent = null;
  for (const button of game.querySelectorAll(".played, .pressed")) button.classList.remove("played", "pressed");
  game.toggleAttribute("data-busy", false);
}

/** A step has come. Unless it was someone else's shout, it is the answer to the last tap. */
export function settle() {
  if (sent?.decision !== step.decision || step.over) undo();
}

export const tappedCard = () => sent?.flight?.reached();

function refuse(button, what) {
  const why = (what === "play" && byId("prompt").dataset.why) || phrase(`why_${what}`)?.textContent;
  shake(button);
  sound("no");
  tip(why);
}

function pick(field, button) {
  const dialog = byId(`pick-${field}`);
  for (const option of dialog.querySelectorAll("[data-target]")) {
    option.querySelector(".cards-held").textContent = countAt(option.dataset.target).getAttribute("aria-label");
  }
  picking = { dialog, button, decision: step.decision };
  // Not modal, so that UNO can still be called first.
  dialog.show();
}

function picked({ color, target }) {
  const { dialog, button } = picking;
  const [move] = movesLike({ card: button.dataset.card, ...(color ? { color } : { target: Number(target) }) });
  dialog.close();
  if (move) decide(move, button);
}

function act(button) {
  const { card, do: what = "play" } = button.dataset;
  const moves = movesLike({ do: what, card });
  if (what === "leave") leave();
  else if (what === "back") tell({ do: what });
  else if (SHOUTS.includes(what) && moves.length) shout(moves[0], button);
  else if (sent && !SHOUTS.includes(what)) return;
  else if (!moves.length) refuse(button, what);
  else if (moves.length > 1) pick(moves[0].color ? "color" : "target", button);
  else decide(moves[0], button);
}

function shout(move, button) {
  if (button.matches(".pressed") || !tell(move)) return;
  button.classList.add("pressed");
}

export function showControls() {
  if (document.activeElement === byId("catch") && !may("catch")) focusCard();
  for (const button of game.querySelectorAll("#deck:enabled, .shout")) button.setAttribute("aria-disabled", !may(button.dataset.do));
  byId("deck").classList.toggle("only-way", may("draw") && !may("play"));
  if (picking && picking.decision !== step.decision) picking.dialog.close();
  if (leaving && "autopilot" in byId("prompt").dataset) leaveFor(byId("leave").dataset.then);
}

export function listen() {
  document.addEventListener("click", ({ target }) => {
    const option = target.closest(".picker .options button");
    const button = target.closest("[data-do], #hand button");
    if (option) picked(option.dataset);
    else if (picking?.dialog.open && !target.closest(".picker, .shout")) picking.dialog.close();
    else if (button) act(button);
  });
  byId("leave")?.addEventListener("click", () => {
    // At once, or a toast would be put into one of them and close with it.
    for (const id of ["leaving", "menu"]) byId(id).close();
  });
  socket.addEventListener("uno:link-down", undo);
  socket.addEventListener("uno:link-up", () => leaving && leave());
  on("refused", () => {
    leaving = false;
    undo();
    sound("no");
  });
}
