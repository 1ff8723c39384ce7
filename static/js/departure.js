// Whether someone is on their way from this screen. iOS never fires beforeunload, so it goes by the tap.

const AFTER_A_LINK_MS = 5000;
export const LONGEST_WAY_MS = 30000;

const waiting = [];
let way = null;
let timer;

export const isLeaving = () => way !== null;
export const hasPosted = () => way === "post";

/** After a while, the request is taken to have been stopped. */
export function depart(method, ms = method === "post" ? LONGEST_WAY_MS : AFTER_A_LINK_MS) {
  way = method;
  clearTimeout(timer);
  timer = setTimeout(arrive, ms);
}

export function arrive() {
  way = null;
  clearTimeout(timer);
  while (waiting.length && !way) waiting.shift()();
}

/** What the site wants of the page must not cancel where its reader is going, so it waits until they are there. */
export const onceThere = (action) => (way ? waiting.push(action) : action());

addEventListener("pageshow", ({ persisted }) => persisted && arrive());
