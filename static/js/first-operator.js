// The link's secret is in its fragment, which reaches the site only by the form.

import { listen } from "./lifetime.js";

function takeSecret() {
  if (location.hash) document.getElementById("id_token").value = location.hash.slice(1);
}

export function mount() {
  takeSecret();
  // A new link, opened in the tab that refused the old one, loads nothing.
  listen(window, "hashchange", takeSecret);
}
