// Large, clear cards. It is all in a stylesheet, which goes with the screen as any other does.

let sheet;

// The table measures its places on a resize.
const measure = () => dispatchEvent(new Event("resize"));

export function turn(on, control) {
  sheet?.remove();
  if (!on) return measure();
  sheet = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: control.dataset.style,
    onload: measure,
  });
  document.head.append(sheet);
}
