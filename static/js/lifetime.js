// What a screen's script starts, ends with that screen. A listener on the screen's own elements needs no help.

let screen = new AbortController();

/** Aborted once the screen that is shown now has gone. */
export const lifetime = () => screen.signal;

export function endScreen() {
  screen.abort();
  screen = new AbortController();
}

export const atEnd = (action) => screen.signal.addEventListener("abort", action);

export const listen = (target, type, handler, options) =>
  target.addEventListener(type, handler, { ...options, signal: screen.signal });

export function later(action, ms, ...values) {
  const { signal } = screen;
  return setTimeout(() => signal.aborted || action(...values), ms);
}

export function every(action, ms) {
  const timer = setInterval(action, ms);
  atEnd(() => clearInterval(timer));
}

/** Takes any kind of observer, and hands it back. */
export function observing(observer) {
  atEnd(() => observer.disconnect());
  return observer;
}
