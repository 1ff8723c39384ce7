// A form is sent once, never into the browser's offline page, and never to a table that could not be played.

import { depart, hasPosted, isLeaving } from "./departure.js";
import { keepsDocument, visit } from "./screens.js";
import { canOpenSockets, siteAnswers, socketsOpen } from "./socket.js";
import { complain } from "./toasts.js";

const SLOW_MS = 700;

let latest = null;
let cleared = null;

const lacksSockets = (element) => element.closest("[data-needs-link]") && !canOpenSockets();

// It asks the site, since some systems say that they are offline while one on their own network answers.
async function troubleFor(element) {
  if (lacksSockets(element) && !(await socketsOpen())) return (await siteAnswers()) ? "blocked" : "offline";
  return navigator.onLine || (await siteAnswers()) ? null : "offline";
}

async function check(element, carryOn) {
  latest = carryOn;
  const slow = setTimeout(complain, SLOW_MS, "sending");
  const trouble = await troubleFor(element);
  clearTimeout(slow);
  // They may have tapped something else meanwhile.
  if (latest !== carryOn || isLeaving()) return;
  if (trouble) complain(trouble);
  else carryOn();
}

function sendAgain(form, submitter) {
  cleared = form;
  // Safari has requestSubmit only from 16.
  (submitter ?? form.querySelector("button")).click();
  cleared = null;
}

function hold(event) {
  const { target: form, submitter } = event;
  if (form === cleared || form.getAttribute("method") !== "post" || form.hasAttribute("hx-post")) return;
  if (hasPosted()) {
    event.preventDefault();
    complain("sending");
  } else if (!navigator.onLine || lacksSockets(form)) {
    event.preventDefault();
    check(form, () => sendAgain(form, submitter));
  }
}

function submit(event) {
  const { target: form, submitter } = event;
  const method = form.getAttribute("method");
  if (event.defaultPrevented || method === "dialog") return;
  const leadsToAScreen = keepsDocument && method === "post" && form.closest("[data-needs-link], [data-screen]");
  if (!leadsToAScreen) return depart(method ?? "get");
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  visit(action, { body, how: form.closest("[data-passing]") ? "replace" : "push" });
}

addEventListener("submit", hold, true);
addEventListener("submit", submit);

document.addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb !== "post" || !lacksSockets(event.target) || event.target.closest("form[method]")) return;
  event.preventDefault();
  check(event.target, () => event.detail.issueRequest());
});
