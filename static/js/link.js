// A socket that notices silence, and comes back by itself.

import { measure, patience } from "./round-trip.js";

export const PING = '{"do":"ping"}';
const PONG = /^<(!-- pong|div id="pong")/;
// Round trips that are allowed for an answer, and for TCP, TLS and the handshake together.
const TRIPS_TO_ANSWER = 2.5;
const TRIPS_TO_OPEN = 5;
const TRY_AGAIN = 4503;
const FIRST_RETRY_MS = 200;
// A server that is there but slow, or says to try again, is crowded. Asking sooner would only add to that.
const LONGEST_CROWDED_RETRY_MS = 8000;
const CONNECT_MS = 5000;
const LONGEST_CONNECT_MS = 20000;

/** Fires "opened" and "message", "down" after each failure, and "up" when the server starts to answer. */
export class Link extends EventTarget {
  up = null;
  /** The code with which the server has turned it away for good. */
  stopped = null;
  hasOpened = false;
  failures = 0;
  #socket = null;
  #timer;
  #pingedAt = null;
  #crowded = 0;
  #listening = new AbortController();

  /** Both are asked each time that they are needed. `pace` gives quietMs, answerMs and longestRetryMs. */
  constructor({ address, pace }) {
    super();
    Object.assign(this, { address, pace });
    const options = { signal: this.#listening.signal };
    addEventListener("online", () => this.wake(), options);
    addEventListener("offline", () => this.#lost(), options);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), options);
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

  /** For a message that is sure to be answered, so that silence means a lost link. */
  ask(text) {
    this.send(text);
    this.#after(patience(this.pace().answerMs, TRIPS_TO_ANSWER), () => this.#lost());
  }

  wake() {
    if (this.canSend) this.ask(PING);
    else this.#connect();
  }

  #connect() {
    this.#abandon();
    const socket = new WebSocket(this.address(this.failures));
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
    this.failures = this.#crowded = 0;
    this.#after(this.pace().quietMs, () => this.ask(PING));
    if (!this.up) this.#report(true);
    this.dispatchEvent(new MessageEvent("message", { data }));
  }

  #closed(code) {
    if (code < 4000 || code === TRY_AGAIN) return this.#lost({ crowded: code === TRY_AGAIN });
    this.stopped = code;
    this.#listening.abort();
    this.#abandon();
    this.#report(false);
  }

  #lost({ crowded = false } = {}) {
    this.#abandon();
    this.#crowded = crowded ? this.#crowded + 1 : 0;
    const usual = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, this.pace().longestRetryMs);
    const delay = crowded ? Math.min(500 * 2 ** this.#crowded, LONGEST_CROWDED_RETRY_MS) : usual;
    // The jitter spreads out the crowd that a restart sends back.
    this.#after(delay * (0.5 + Math.random() / 2), () => this.#connect());
    this.#report(false);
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
    this.up = up;
    this.dispatchEvent(new Event(up ? "up" : "down"));
  }
}
