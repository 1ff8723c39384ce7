// Copying and sharing a room's link.

import { toast } from "./site.js";

const link = document.getElementById("room-link");
const copy = document.getElementById("room-copy");
const share = document.getElementById("room-share");

async function copyLink() {
  try {
    await navigator.clipboard.writeText(link.value);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard, and chat apps' own browsers often deny it.
    link.focus();
    link.setSelectionRange(0, link.value.length);
    return document.execCommand("copy");
  }
}

copy.addEventListener("click", async () => {
  if (!(await copyLink())) return toast(copy.dataset.failed);
  toast(copy.dataset.done, "success");
  copy.focus();
});
link.addEventListener("click", () => link.select());

share.hidden = !navigator.share;
share.addEventListener("click", () => {
  navigator.share({ text: share.dataset.text, url: link.value }).catch(({ name }) => name === "AbortError" || copy.click());
});
