// Whoever is due at a table is led there, from any screen.

import { lead } from "./screens.js";
import { HOME } from "./socket.js";

const isATable = (path) => path.startsWith(new URL("matches/", HOME).pathname);

// Whoever came to this screen from their table meant to.
let known;
document.addEventListener("uno:screen", () => (known = document.getElementById("on-call")?.dataset.table));

// The first is the news of a deal. The second answers each ping of a tournament's player, in case that was missed.
for (const news of ["uno:match", "uno:seated"]) {
  addEventListener(
    news,
    (event) => {
      const { url } = event.detail;
      if (!url || !isATable(url) || url === known || url === location.pathname) return;
      // A tab that nobody looks at may hold something half done, and it shows the way to the table as it is.
      if (document.hidden && !document.querySelector("[data-feed]")) return;
      lead(url, { how: document.querySelector("[data-passing]") ? "replace" : "push" });
      // The notice of the match would be fetched in vain, by a whole crowd at once.
      event.stopPropagation();
    },
    true,
  );
}
