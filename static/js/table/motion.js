// Flights and stamps. They only decorate a table that is already up to date, and take no clicks.

export const FLIGHT_MS = 380;
const EASE = "cubic-bezier(.25, .8, .3, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const still = () => reduced.matches || document.hidden;

export function spot(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}

const shift = (from, to) =>
  `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${to.width / (from.width || to.width)})`;

const between = (from, to, progress) =>
  Object.fromEntries(
    Object.entries(from).map(([measure, start]) => [measure, start + (to[measure] - start) * progress]),
  );

export function animate(element, frames, options) {
  if (!still()) return element.animate(frames, { duration: FLIGHT_MS, easing: EASE, ...options });
}

/** An element comes to where it already is. */
export function arrive(element, from, { delay = 0, spin = 0, to = spot(element) } = {}) {
  const start = { transform: `${shift(to, from)} rotate(${spin}deg)`, opacity: delay ? 0 : 1, offset: 0 };
  const flight = animate(element, [start, { opacity: 1, offset: 0.05 }], { delay, fill: "backwards" });
  // A busy browser can stall an animation, and the card would stay where it came from.
  if (flight) setTimeout(() => flight.cancel(), delay + 2 * FLIGHT_MS);
}

/** An element goes somewhere and stays there, until the returned flight is cancelled. */
export function depart(element, to) {
  const from = spot(element);
  const flight = animate(element, { transform: shift(from, to) }, { duration: 260, fill: "forwards" });
  // Worked out rather than measured, which would force a layout.
  const reached = () => between(from, to, flight.effect.getComputedTiming().progress);
  return flight && { reached, cancel: () => flight.cancel() };
}

export function float(element, { x, y }) {
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
  document.getElementById("effects").append(element);
}

/** `picture` is the address of the back that its owner wears, if any. */
export function faceDown(picture) {
  const back = document.createElement("i");
  if (picture) back.style.backgroundImage = `url("${picture}")`;
  return back;
}

/** Face-down cards fly from one spot to another. */
export function flyBacks(count, from, to, { delay = 0, gap = 80, picture } = {}) {
  if (still()) return;
  for (let place = 0; place < count; place++) {
    const back = faceDown(picture);
    back.style.width = `${from.width}px`;
    back.style.borderWidth = `${from.width / 25}px`;
    float(back, from);
    const frames = [
      { opacity: 1 },
      { opacity: 1, offset: 0.9 },
      { transform: `${shift(from, to)} rotate(20deg)`, opacity: 0 },
    ];
    animate(back, frames, { delay: delay + place * gap, duration: 460, easing: "ease-in-out" }).onfinish = () =>
      back.remove();
  }
}

/** Shows words at a spot for a moment. They are shown under reduced motion too, standing still. */
export function stamp(content, at, kind, { delay = 0, stay = 1100 } = {}) {
  if (document.hidden) return;
  const holder = Object.assign(document.createElement("div"), { className: `stamp ${kind}` });
  holder.append(
    typeof content === "string"
      ? Object.assign(document.createElement("p"), { textContent: content })
      : content.cloneNode(true),
  );
  // Near an edge it leans inwards, so as not to be cut.
  const [across, down] = [at.x / innerWidth, at.y / innerHeight];
  holder.style.translate = `${across < 0.25 ? -20 : across > 0.75 ? -80 : -50}% ${down < 0.15 ? -35 : down > 0.85 ? -100 : -50}%`;
  float(holder, at);
  const frames = [
    { opacity: 0, transform: "scale(1.9)", easing: EASE },
    { opacity: 1, transform: "none", offset: 160 / stay },
    { opacity: 1, transform: "none", offset: 1 - 200 / stay },
    { opacity: 0, transform: "translateY(-.8rem)" },
  ];
  animate(holder, frames, { duration: stay, delay, easing: "linear", fill: "both" });
  setTimeout(() => holder.remove(), delay + stay);
  return holder;
}

export function shake(element, reach = 5) {
  const frames = [0, -1, 1, -0.6, 0.6, 0].map((side) => ({ transform: `translateX(${side * reach}px)` }));
  animate(element, frames, { easing: "linear", duration: 300 });
}

export function swell(element, delay = 0) {
  animate(element, [{ transform: "scale(1.5)", offset: 0.3 }], { duration: 450, delay });
}
