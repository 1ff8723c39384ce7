// A page's one socket, for htmx's ws extension. It notices silence and comes back by itself.

import { hasPosted, leavingFor } from "./departure.js";
import { measure, patience } from "./round-trip.js";

const HOME = document.querySelector("link[rel=home]").href;
const PING = '{"do":"ping"}';
const PONG = /^<(!-- pong|div id="pong")/;
// Round trips that are allowed for an answer, and for TCP, TLS and the handshake together.
const TRIPS_TO_ANSWER = 2.5;
const TRIPS_TO_OPEN = 5;
const TRY_AGAIN = 4503;
const NOT_LOGGED_IN = 4401;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 1500;
// A server that is there but slow, or says to try again, is crowded. Asking sooner would only add to that.
const LONGEST_CROWDED_RETRY_MS = 8000;
const CONNECT_MS = 5000;
const LONGEST_CONNECT_MS = 20000;
const IN_BACKGROUND = { quietMs: 25000, answerMs: 5000, longestRetryMs: 5000 };
// A crowd that comes back together does not fetch what it may have missed together.
const CATCH_UP_MS = 3000;
const BACK_SHOWN_MS = 2000;
const FAILURES_BEFORE_ASKING_WHY = 3;
const FIRST_OPENING_MS = 6000;

// Logging out or signing up closes the socket while the browser is on its way; a reload would cancel that.
const unlessLeaving = (action) => (leavingFor() ? setTimeout(unlessLeaving, leavingFor(), action) : action());

/** A page that needs the log-in would lead to the log-in form, and from there back here: for whoever comes next. */
async function showLoggedOut() {
  try {
    const { ok } = await fetch(location.href, { method: "HEAD", redirect: "manual" });
    unlessLeaving(() => (ok ? location.reload() : location.replace(HOME)));
  } catch {
    setTimeout(unlessLeaving, LONGEST_RETRY_MS, showLoggedOut);
  }
}

function tell({ event, ...detail }) {
  if (!event) return;
  const fire = () => document.body.dispatchEvent(new CustomEvent(`uno:${event}`, { bubbles: true, detail }));
  // A page that has posted a form is about to be replaced, and would fetch in vain what that form changed.
  if (hasPosted()) setTimeout(fire, leavingFor());
  else fire();
}

/** Whether ordinary requests get through. If so, it is only the sockets that something drops. */
export const siteAnswers = () =>
  fetch(`${HOME}healthz`, { method: "HEAD", cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Fires "opened", "heard" and "message", and "up" or "down" whenever the server starts or stops answering. */
class Link extends EventTarget {
  up = null;
  stopped = false;
  hasOpened = false;
  blocked = false;
  #socket = null;
  #timer;
  #pingedAt = null;
  #failures = 0;
  #crowded = 0;
  #listening = new AbortController();

  constructor(url, { quietMs = 4000, answerMs = 2000, longestRetryMs = LONGEST_RETRY_MS } = {}) {
    super();
    Object.assign(this, { url, quietMs, answerMs, longestRetryMs });
    const options = { signal: this.#listening.signal };
    addEventListener("online", () => this.#wake(), options);
    addEventListener("offline", () => this.#lost(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), options);
    this.#connect();
  }

  get canSend() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** What cannot be sent now is dropped: by the time the link is back, it would be stale. */
  send(text) {
    if (!this.canSend) return;
    if (text === PING) this.#pingedAt ??= performance.now();
    this.#socket.send(text);
  }

  close() {
    this.stopped = true;
    this.#listening.abort();
    this.#abandon();
  }

  #connect() {
    this.#abandon();
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#pingedAt = null;
    const began = performance.now();
    const allowed = patience(Math.min(CONNECT_MS * 2 ** this.#crowded, LONGEST_CONNECT_MS), TRIPS_TO_OPEN);
    socket.onopen = () => {
      measure(performance.now() - began);
      this.hasOpened = true;
      this.dispatchEvent(new Event("opened"));
      this.send(PING);
      this.#after(allowed, () => this.#lost({ crowded: true }));
    };
    socket.onmessage = ({ data }) => this.#heard(data);
    socket.onclose = ({ code }) => this.#closed(code);
    this.#after(allowed, () => this.#lost({ crowded: true }));
  }

  #heard(data) {
    if (this.#pingedAt !== null && PONG.test(data)) {
      measure(performance.now() - this.#pingedAt);
      this.#pingedAt = null;
    }
    this.#failures = this.#crowded = 0;
    this.#after(this.quietMs, () => this.#ping());
    this.#report(true);
    this.dispatchEvent(new Event("heard"));
    // News is JSON, and everything else is HTML for htmx.
    if (data.startsWith("{")) tell(JSON.parse(data));
    else this.dispatchEvent(new MessageEvent("message", { data }));
  }

  #ping() {
    this.send(PING);
    this.#after(patience(this.answerMs, TRIPS_TO_ANSWER), () => this.#lost());
  }

  #wake() {
    if (this.canSend) this.#ping();
    else this.#connect();
  }

  #closed(code) {
    if (code < 4000 || code === TRY_AGAIN) return this.#lost({ crowded: code === TRY_AGAIN });
    this.close();
    if (code === NOT_LOGGED_IN) return unlessLeaving(showLoggedOut);
    this.up = false;
    this.dispatchEvent(new Event("down"));
  }

  #lost({ crowded = false } = {}) {
    this.#abandon();
    // The process that it asked for may be the very trouble.
    this.url = this.url.replace(/near=\d+&/, "");
    this.#crowded = crowded ? this.#crowded + 1 : 0;
    const usual = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, this.longestRetryMs);
    const delay = crowded ? Math.min(500 * 2 ** this.#crowded, LONGEST_CROWDED_RETRY_MS) : usual;
    // The jitter spreads out the crowd that a restart sends back.
    this.#after(delay * (0.5 + Math.random() / 2), () => this.#connect());
    this.#report(false);
    if (!this.hasOpened && !this.inBackground && this.#failures === FAILURES_BEFORE_ASKING_WHY) this.#askWhy();
  }

  async #askWhy() {
    this.blocked = await siteAnswers();
    showState();
  }

  // A dead peer never finishes the close handshake, so nothing waits for it.
  #abandon() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #report(up) {
    if (up === this.up) return;
    this.up = up;
    this.dispatchEvent(new Event(up ? "up" : "down"));
  }
}

const root = document.documentElement;
const links = new Map();
let bannerTimer;

function showBanner(state) {
  const banner = document.getElementById("link-banner");
  clearTimeout(bannerTimer);
  banner.textContent = state ? banner.dataset[state] : "";
  if (state) root.dataset.banner = state;
  else delete root.dataset.banner;
  if (state === "back") bannerTimer = setTimeout(showBanner, BACK_SHOWN_MS);
}

function showState() {
  const down = [...links.values()].find((link) => link.up === false && !link.inBackground);
  if (down) showBanner(down.stopped ? "stopped" : down.blocked && !down.hasOpened ? "blocked" : "lost");
  else if (root.dataset.link === "down") showBanner("back");
  root.dataset.link = down ? "down" : "up";
}

// htmx is told that its socket is always open. It then neither queues messages nor reconnects.
htmx.createWebSocket = (url) => {
  const address = new URL(url);
  for (const { dataset } of document.querySelectorAll("[data-feed]"))
    address.search += `${address.search && "&"}${dataset.feed}`;
  // With nothing on it but news, nobody needs to know at once that it is down.
  const inBackground =
    Boolean(document.querySelector("[data-in-background]")) && !document.body.querySelector("[data-feed]");
  const link = new Link(address.href, inBackground ? IN_BACKGROUND : {});
  Object.assign(link, { inBackground, readyState: WebSocket.OPEN, OPEN: WebSocket.OPEN });
  // This event follows at once, and is the only thing that names the element.
  document.addEventListener("htmx:wsConnecting", ({ target }) => attach(link, target), { once: true });
  return link;
};

function attach(link, element) {
  links.get(element)?.close();
  links.set(element, link);
  for (const state of ["up", "down"]) {
    link.addEventListener(state, (event) => {
      showState();
      if (link.up) link.onopen(event);
      element.dispatchEvent(new Event(`uno:link-${state}`, { bubbles: true }));
    });
  }
  const catchUp = () => setTimeout(tell, Math.random() * CATCH_UP_MS, { event: "reconnected" });
  link.addEventListener("down", () => link.addEventListener("up", catchUp, { once: true }));
  element.addEventListener("htmx:wsBeforeSend", (event) => links.get(element).canSend || event.preventDefault());
}

document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
  links.get(target)?.close();
  if (links.delete(target)) showState();
});

/** Sends a command on an element's socket, and says whether it could. */
export function send(element, command) {
  const link = links.get(element);
  link?.send(JSON.stringify(command));
  return Boolean(link?.canSend);
}

const next = (link, type) => new Promise((resolve) => link.addEventListener(type, resolve, { once: true }));

export const canOpenSockets = () => [...links.values()].every((link) => link.hasOpened);

/** Waits a little for the page's socket to open. Says whether it has. */
export async function socketsOpen() {
  const timeUp = new Promise((resolve) => setTimeout(resolve, patience(FIRST_OPENING_MS, TRIPS_TO_OPEN)));
  await Promise.race([timeUp, ...[...links.values()].map((link) => next(link, "opened"))]);
  return canOpenSockets();
}

/** Leaves for another page, and hears nothing more on the way. Back will not return here. */
export function leaveFor(url) {
  for (const link of links.values()) link.close();
  location.replace(url);
}

/** Once the site has answered again, so that the next page is not the browser's own word for being offline. */
export async function whenLinked(element) {
  const link = links.get(element);
  if (!link || link.stopped) return;
  link.send(PING);
  await next(link, "heard");
}
