// What every page does: toasts, the user's menu, and a second try when the site is busy.

import "./link.js";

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

const retries = new WeakMap();

document.addEventListener("htmx:responseError", ({ target, detail: { xhr, requestConfig } }) => {
  const seconds = xhr.getResponseHeader("Retry-After");
  if (requestConfig.verb !== "get" || !seconds) return;
  const again = () => target.isConnected && htmx.ajax("GET", requestConfig.path, { source: target });
  clearTimeout(retries.get(target));
  retries.set(target, setTimeout(again, seconds * 1000));
});
