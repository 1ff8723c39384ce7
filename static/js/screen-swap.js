// Puts a screen that has been fetched in the place of the one that is shown, with its styles and scripts.

import { endScreen } from "./lifetime.js";
import { followScreen } from "./socket.js";

const STYLES = "link[rel=stylesheet]:not([data-lasts])";
const current = () => document.getElementById("current-screen");

/** A script that exports `mount` has it called for each screen that names it. */
export const scriptsOf = (page) =>
  Promise.all([...page.querySelectorAll("script[type=module][src]")].map(({ src }) => import(src)));

export function mount(scripts, arrivedAt) {
  // The socket first, since a table waits for it and not for its scripts.
  followScreen();
  for (const script of new Set(scripts)) script.mount?.({ arrivedAt });
  document.dispatchEvent(new Event("uno:screen"));
}

/** They are loaded ahead, and apply to nothing until their screen is shown. */
function loadStyles(addresses) {
  const links = addresses.map((href) =>
    Object.assign(document.createElement("link"), { rel: "stylesheet", media: "not all", href }),
  );
  const loads = links.map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
  document.head.append(...links);
  return { links, loaded: Promise.all(loads) };
}

function moveFocus() {
  // A script may have put it somewhere, such as in the sentence that was being typed.
  if (current().contains(document.activeElement) || document.querySelector("dialog[open]")) return;
  const shown = (selector) =>
    [...current().querySelectorAll(selector)].find((each) => !each.closest("dialog, [inert]"));
  const first = shown("[autofocus]") ?? shown("h1");
  if (first?.matches("h1")) first.tabIndex = -1;
  first?.focus({ preventScroll: true });
}

/** The picture of a table stays beneath its result, without whatever in it was alive. */
function keepTable(table) {
  for (const part of table.querySelectorAll("h1, dialog, [data-feed], [hx-get], [role=log]")) part.remove();
  delete table.dataset.ready;
  table.toggleAttribute("inert", true);
  table.setAttribute("aria-hidden", true);
  current().prepend(table);
}

/** Loads what the screen needs. `show` then changes it all at once, so no key or tap falls between two screens. */
export async function prepare(page, arrivedAt) {
  const table = page.querySelector(".over-table") && document.getElementById("game");
  const kept = table ? [...document.head.querySelectorAll(`${STYLES}:not([media])`)] : [];
  const wanted = [...page.querySelectorAll(STYLES)];
  const missing = new Set(wanted.map(({ href }) => href).filter((href) => !kept.some((each) => each.href === href)));
  const { links, loaded } = loadStyles([...missing]);
  const [scripts] = await Promise.all([scriptsOf(page), loaded]);
  for (const link of wanted) link.remove();

  function show() {
    endScreen();
    for (const link of document.head.querySelectorAll(STYLES)) {
      if (links.includes(link)) link.removeAttribute("media");
      else if (!kept.includes(link)) link.remove();
    }
    const html = page.getElementById("current-screen").outerHTML;
    htmx.swap(current(), html, { swapStyle: "outerHTML", settleDelay: 0 });
    if (table) keepTable(table);
    document.title = page.title;
    scrollTo(0, 0);
    mount(scripts, arrivedAt);
    moveFocus();
    document.getElementById("toasts").append(...page.getElementById("toasts").children);
  }

  return show;
}
