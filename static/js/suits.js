// Gives whatever has a data-color the paints of that colour, which the deck's art lists.
// The page's policy allows no inline styles, so they join a sheet that it already has.

const [sheet] = document.styleSheets;
const painted = new Set();

export function paintSuits() {
  for (const { dataset } of document.querySelectorAll("[data-suit]")) {
    const rule = `[data-color="${dataset.suit}"] { ${dataset.paints} }`;
    if (!painted.has(rule)) sheet.insertRule(rule, sheet.cssRules.length);
    painted.add(rule);
  }
}

paintSuits();
document.addEventListener("uno:screen", paintSuits);
