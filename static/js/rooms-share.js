// Sharing a room's link.

import "./copying.js";

const link = document.getElementById("room-link");
const copy = document.querySelector("[data-copies=room-link]");
const share = document.getElementById("room-share");

share.hidden = !navigator.share;
share.addEventListener("click", () => {
  navigator.share({ text: share.dataset.text, url: link.value }).catch(({ name }) => name === "AbortError" || copy.click());
});
