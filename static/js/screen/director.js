// Chooses between all the tables in small and one in large: the one where someone is down to a card, or nearly out.

import { fit } from "./fit.js";
import { all, hasJustEnded, show } from "./tables.js";

const SHORTEST_CUT_MS = 5000;
// With many tables someone is nearly always on a last card, and the others want to see theirs too.
const LONGEST_CUT_MS = 20000;
const OVERVIEW_MS = 6000;

let chosen = null;
let since = -Infinity;

const isLive = ({ state }) => state && !state.over;
const isTense = (table) => isLive(table) && !table.state.paused && table.state.tense;

function choose(tables, held) {
  const live = tables.filter(isLive);
  if (tables.length === 1) return tables[0];
  if (tables.includes(chosen)) {
    if (hasJustEnded(chosen)) return chosen;
    const stays = live.length === 1 || held < (isTense(chosen) ? LONGEST_CUT_MS : SHORTEST_CUT_MS);
    return isLive(chosen) && stays ? chosen : null;
  }
  if (held < OVERVIEW_MS) return null;
  const [longestUnseen] = live.filter(isTense).sort((one, other) => one.seenAt - other.seenAt);
  return longestUnseen ?? (live.length === 1 ? live[0] : null);
}

export function direct() {
  const now = performance.now();
  const choice = choose(all(), now - since);
  if (choice === chosen) return;
  chosen?.element.classList.remove("large");
  [chosen, since] = [choice, now];
  if (!chosen) return fit();
  chosen.seenAt = now;
  chosen.element.classList.add("large");
  show(chosen);
}
