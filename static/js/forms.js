// A form is sent once, never into the browser's offline page, and never to a table that could not be played.

import { hasPosted } from "./departure.js";
import { canOpenSockets, isOffline, socketsOpen } from "./link.js";
import { complain } from "./toasts.js";

const needsChecking = (element) => element.closest("[data-needs-link]") && !canOpenSockets();
let checking = false;

async function onceSocketsOpen(carryOn) {
  if (checking) return;
  checking = true;
  const trouble = await socketsOpen();
  checking = false;
  if (trouble) complain(trouble);
  else carryOn();
}

function hold(event) {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post" || form.hasAttribute("hx-post")) return;
  if (hasPosted()) {
    event.preventDefault();
    complain("sending");
  } else if (isOffline()) {
    event.preventDefault();
    complain("offline");
  } else if (needsChecking(form)) {
    event.preventDefault();
    onceSocketsOpen(() => form.requestSubmit(submitter));
  }
}

addEventListener("submit", hold, true);

document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb !== "post" || !needsChecking(event.target) || event.target.closest("form[method]")) return;
  event.preventDefault();
  onceSocketsOpen(() => event.detail.issueRequest());
});
