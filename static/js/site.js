// What every page does: toasts, the user's menu, and news from the server.

import { Link } from "./link.js";

const MOST_TOASTS = 3;
const toasts = document.getElementById("toasts");

export function toast(text, kind = "") {
  toasts.append(Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: text }));
}

function admit(added) {
  for (const other of [...toasts.children]) {
    if (other !== added && other.textContent === added.textContent) other.remove();
  }
  while (toasts.children.length > MOST_TOASTS) toasts.firstElementChild.remove();
  const readingMs = 3000 + 60 * added.textContent.length;
  setTimeout(() => added.remove(), readingMs);

  // A modal dialog hides the rest of the page from eyes and screen readers, so it gets the toast instead.
  const dialog = document.querySelector("dialog:modal");
  if (!dialog) return;
  dialog.querySelector(":scope > .toast")?.remove();
  added.setAttribute("role", "alert");
  dialog.append(added);
}

new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node.parentNode === toasts && node instanceof Element) admit(node);
  }
}).observe(toasts, { childList: true });

// A screen reader announces only what enters a live region after the page has loaded.
for (const early of [...toasts.children]) setTimeout(() => early.replaceWith(early.cloneNode(true)), 150);

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "get") toast(toasts.dataset.failed, "error");
  });
}

document.addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(target)) menu.open = false;
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

function listenForNews(path) {
  const url = `${location.origin.replace("http", "ws")}${path}`;
  const link = new Link(url, { quietMs: 25000, answerMs: 5000, longestRetryMs: 5000 });
  const fire = (name) => document.body.dispatchEvent(new Event(`uno:${name}`, { bubbles: true }));
  link.addEventListener("message", ({ data }) => {
    const { event } = JSON.parse(data);
    if (event) fire(event);
  });
  // An invitation may have come between this page being written and its socket opening.
  link.addEventListener("up", () => fire("invitations"), { once: true });
  link.addEventListener("down", () => link.addEventListener("up", () => fire("reconnected"), { once: true }));
}

if (document.body.dataset.news) listenForNews(document.body.dataset.news);
