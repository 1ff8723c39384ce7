// Gives whatever has a data-color the paints of that colour, which the deck's art lists.
// The page's policy allows no inline styles, so they join a sheet that it already has.

const [sheet] = document.styleSheets;

for (const { dataset } of document.querySelectorAll("[data-suit]")) {
  sheet.insertRule(`[data-color="${dataset.suit}"] { ${dataset.paints} }`, sheet.cssRules.length);
}
