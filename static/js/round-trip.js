// How long the site takes to answer this device. Whatever waits for an answer waits by this.

// Anything longer was a sleep or a break, and says nothing of the link.
const LONGEST_MS = 10000;

let expected = 0;
let fastest = null;

/** A slow answer counts at once, and a quick one by half. */
export function measure(ms) {
  if (!(ms >= 0 && ms <= LONGEST_MS)) return;
  expected = Math.max(ms, (expected + ms) / 2);
  fastest = Math.min(fastest ?? ms, ms);
}

/** How long to wait for something that takes up to so many round trips. */
export const patience = (atLeastMs, trips) => Math.max(atLeastMs, trips * expected);

/** The part of it that is the way there and back, and no wait for a busy server. */
export const travelMs = () => fastest ?? 0;

const [page] = performance.getEntriesByType("navigation");
if (page) measure(page.responseStart - page.requestStart);
