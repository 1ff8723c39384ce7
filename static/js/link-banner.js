// The line at the top that says when the link is lost, and when it is back.

const BACK_SHOWN_MS = 2000;
const root = document.documentElement;
const banner = document.getElementById("link-banner");
let timer;

function show(state) {
  clearTimeout(timer);
  const words = state ? banner.dataset[state] : "";
  if (banner.textContent !== words) banner.textContent = words;
  if (state) root.dataset.banner = state;
  else delete root.dataset.banner;
  if (state === "back") timer = setTimeout(show, BACK_SHOWN_MS);
}

/** `trouble` is "lost", "blocked" or "stopped", or nothing. */
export function showLink(trouble, isUp) {
  if (trouble) show(trouble);
  else if (root.dataset.link === "down") show(isUp && "back");
  root.dataset.link = trouble ? "down" : "up";
}
