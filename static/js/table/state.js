// The server's latest word, read from the markup. gameplay/table/step.py writes it.

export const byId = (id) => document.getElementById(id);
export const game = byId("game");
export const socket = byId("socket");
export const live = "live" in game.dataset;

const number = (text) => (text ? Number(text) : undefined);
const records = (text) => (text ? text.split(" ").map((record) => record.split(":")) : []);

export const you = number(game.dataset.you);
export const seats = [...game.querySelectorAll(".seat")].map((_, seat) => byId(`seat-${seat}`));
export const step = {};

export function readStep() {
  const data = byId("step").dataset;
  Object.assign(step, {
    version: number(data.version),
    decision: number(data.decision),
    turn: data.over ? undefined : number(data.turn),
    now: number(data.now),
    deadline: number(data.deadline),
    over: data.over,
    events: records(data.events).map(([kind, seat, target, count]) => ({
      kind, seat: number(seat), target: number(target), count: number(count),
    })),
    moves: records(data.moves).map(([what, card, color, target]) => ({
      do: what, card: card || undefined, color: color || undefined, target: number(target),
    })),
    exposed: new Map(records(data.exposed).map(([seat, until]) => [number(seat), number(until) ?? Infinity])),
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

export const movesLike = (wish) => step.moves.filter((move) => Object.keys(wish).every((key) => move[key] === wish[key]));
export const may = (what) => movesLike({ do: what }).length > 0;
export const yourTurn = () => you !== undefined && step.turn === you && !("autopilot" in byId("prompt").dataset);
export const nameAt = (seat) => seats[seat].querySelector("bdi").textContent;
export const countAt = (seat) => seats[seat].querySelector(".status b");
export const phrase = (name) => byId("phrases").content.querySelector(`[data-name="${name}"]`);
