// The server's latest word, read from the markup. gameplay/table/step.py writes it.

import { fieldsOf } from "./messages.js";

export const byId = (id) => document.getElementById(id);
export let game, live, you, seats, step;

export function readTable() {
  game = byId("game");
  live = "live" in game.dataset;
  you = fieldsOf(game).you;
  seats = [...game.querySelectorAll(".seat")].map((_, seat) => byId(`seat-${seat}`));
  step = {};
  readStep();
}

export function readStep() {
  const {
    turn,
    over,
    waiting = false,
    paused = false,
    armable = false,
    starts = 0,
    moves = [],
    exposed = [],
    ...rest
  } = fieldsOf(byId("step"));
  Object.assign(step, rest, {
    turn: over ? undefined : turn,
    over,
    waiting,
    paused,
    armable,
    starts,
    moves,
    exposed: new Map(exposed.map(({ seat, until }) => [seat, until ?? Infinity])),
  });
}

/** Drops the exposures that have run out since the step, and says whether there were any. */
export function expireExposures(now) {
  const lapsed = [...step.exposed].filter(([, until]) => until <= now);
  for (const [seat] of lapsed) {
    step.exposed.delete(seat);
    const gone = movesLike(seat === you ? { do: "uno" } : { do: "catch", target: seat });
    step.moves = step.moves.filter((move) => !gone.includes(move));
  }
  return lapsed.length > 0;
}

export const movesLike = (wish) =>
  step.moves.filter((move) => Object.keys(wish).every((key) => move[key] === wish[key]));
export const may = (what) => movesLike({ do: what }).length > 0;
export const yourTurn = () =>
  you !== undefined && step.turn === you && !step.paused && !("autopilot" in byId("prompt").dataset);
export const mayJumpIn = () => "jump" in byId("prompt").dataset;
export const nameAt = (seat) => seats[seat].querySelector("bdi").textContent;
export const countAt = (seat) => seats[seat].querySelector(".status b");
export const statusAt = (seat) => fieldsOf(byId(`status-${seat}`));
export const heldAt = (seat) => statusAt(seat).count;
export const backAt = (seat) => seats[seat].dataset.back;
export const faceAt = (seat) => seats[seat].querySelector(".avatar");
export const phrase = (name) => byId("phrases").content.querySelector(`[data-name="${name}"]`);
