// Lists what is cut off by the screen's edge, lies on something else, or is too small to tap.
async () => {
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const faults = [],
    root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("the page scrolls");
  const parts = [
    ...document.querySelectorAll(`.corner > *, .facts b, .portrait, .name, .status b, .total, .open, #deck,
      .seat :is(.corners i, .by-color b), #out,
      [data-live] .gauge:not([hidden]),
      #pile, #pile p, #news, #recap-opener, #prompt > :not(.sr-only), .dock > *, #hand .card, .wing > *`),
  ]
    .map((part) => ({ part, box: part.getBoundingClientRect(), group: part.closest(".seat, #hand, #pile") }))
    .filter(({ box }) => box.width && box.height);
  const name = ({ part, group }) => `${group?.id ?? ""} ${part.id || part.getAttribute("class") || part.tagName}`;
  parts.forEach((one, place) => {
    const a = one.box;
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) faults.push(`${name(one)} is cut`);
    for (const other of parts.slice(place + 1)) {
      const b = other.box;
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1 && !(one.group && one.group === other.group)) {
        faults.push(`${name(one)} overlaps ${name(other)}`);
      }
    }
  });
  for (const card of document.querySelectorAll("#hand button")) {
    const { left, top, width, height } = card.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (Math.min(width, height) < 24 || !card.contains(hit)) faults.push(`${card.dataset.card} is out of reach`);
  }
  return faults;
};
