// Taps become commands. A tap only ever picks among the moves that the server listed.

import { listen } from "../lifetime.js";
import { lead } from "../screens.js";
import { send } from "../socket.js";
import { complain, toast } from "../toasts.js";
import { focusCard } from "./hand.js";
import { on } from "./messages.js";
import { depart, shake, spot } from "./motion.js";
import { isPicking, narrow, pick, stopPicking } from "./pickers.js";
import { sound } from "./sound.js";
import { byId, game, heldAt, live, may, movesLike, phrase, statusAt, step, you } from "./state.js";
import { tip } from "./voice.js";

const SHOUTS = ["uno", "catch"];
const NO_MOVES = ["back", "pause", "resume", "stand_in"];

let sent = null; // the decision that awaits its answer
let asked = null; // the decision that a picker is open for
let armedAt = null; // how many cards you held when you armed the UNO button
let leaving = false;

/** Says whether it was sent. */
export function tell(command) {
  const isSent = send(command);
  if (!isSent) complain("offline");
  return isSent;
}

// Unlike a move, this cannot go stale. It is sent again until the table shows that it has arrived.
function leave() {
  leaving = true;
  if (!send({ do: "leave" })) toast(phrase("leaving_later").textContent);
}

function decide(move, button) {
  if (!tell({ ...move, ...(armedAt && move.card && { uno: true }), decision: step.decision })) return shake(button);
  sent = { button, decision: step.decision };
  game.toggleAttribute("data-busy", true);
  button.classList.add(move.card ? "played" : "pressed");
  tip();
  if (!move.card) return;
  sent.flight = depart(button.firstChild, spot(byId("top")));
  if (button === document.activeElement)
    focusCard(button.nextElementSibling ?? button.previousElementSibling ?? button);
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
  if (sent?.decision !== step.decision || step.over || step.paused) undo();
}

export const tappedCard = () => sent?.flight?.reached();

function refuse(button, what) {
  const why = step.paused
    ? phrase("why_paused").textContent
    : (what === "play" && byId("prompt").dataset.why) || phrase(`why_${what}`)?.textContent;
  shake(button);
  sound("no");
  tip(why);
}

function choose(moves, button) {
  asked = step.decision;
  narrow(moves, (move) => decide(move, button));
}

function arm() {
  armedAt = heldAt(you);
  tip(phrase("armed").textContent);
  sound("tick");
  showControls();
}

function act(button) {
  const { card, color, seat, do: what = "play" } = button.dataset;
  const moves = movesLike(color ? { color } : { do: what, card });
  if (what === "leave") leave();
  else if (NO_MOVES.includes(what)) tell({ do: what, target: seat && Number(seat) });
  else if (SHOUTS.includes(what) && moves.length) shout(moves[0], button);
  else if (what === "uno" && step.armable) arm();
  else if (sent && !SHOUTS.includes(what)) return;
  else if (!moves.length) refuse(button, what);
  else choose(moves, button);
}

function shout(move, button) {
  if (button.matches(".pressed") || !tell(move)) return;
  button.classList.add("pressed");
}

export function showControls() {
  if (document.activeElement === byId("catch") && !may("catch")) focusCard();
  if (armedAt && armedAt !== heldAt(you)) armedAt = null;
  for (const button of game.querySelectorAll("#deck:enabled, .shout")) {
    button.setAttribute("aria-disabled", !(may(button.dataset.do) || (button.id === "uno" && step.armable)));
  }
  byId("uno")?.classList.toggle("armed", Boolean(armedAt));
  byId("deck").classList.toggle("only-way", may("draw") && !may("play"));
  if (asked !== step.decision || step.paused) stopPicking();
  if (leaving && statusAt(you).autopilot) lead(byId("leave").dataset.then, { how: "replace" });
}

export function mount() {
  [sent, asked, armedAt, leaving] = [null, null, null, false];
  if (!live) return;
  listen(document, "click", ({ target }) => {
    const option = target.closest(".picker .options button");
    const button = target.closest("[data-do], #hand button");
    if (option) pick(option);
    else if (isPicking() && !target.closest(".picker, .shout")) stopPicking();
    else if (button) act(button);
    else if (target.id === "nudge") htmx.ajax("POST", "nudge/", { source: game, swap: "none" });
  });
  byId("leave")?.addEventListener("click", () => {
    // At once, or a toast would be put into one of them and close with it.
    for (const id of ["leaving", "menu"]) byId(id).close();
  });
  listen(document, "uno:link-down", undo);
  listen(document, "uno:link-up", () => leaving && leave());
  on("refused", () => {
    leaving = false;
    undo();
    sound("no");
  });
}
