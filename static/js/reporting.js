// A report is made in a sheet over the page, so that nobody has to leave their table for it.

import { complain } from "./toasts.js";

const sheet = document.getElementById("report-sheet");

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-report]");
  if (!link) return;
  event.preventDefault();
  htmx.ajax("GET", link.href, { source: sheet, target: sheet });
});

// It outlasts a change of screen, so that a report that is being written is not lost to a deal.
sheet.addEventListener("click", ({ target }) => target.closest("a") && sheet.close());
sheet.addEventListener("htmx:afterSwap", ({ target }) => target !== sheet || sheet.open || sheet.showModal());
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  sheet.addEventListener(failure, ({ target }) => target === sheet && complain("failed"));
}
