// A button with data-copies="ID" copies that element's text.

import { toast } from "./toasts.js";

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    return true;
  } catch {
    // Plain HTTP has no navigator.clipboard, and chat apps' own browsers often deny it.
    if (source instanceof HTMLInputElement) {
      source.focus();
      source.setSelectionRange(0, source.value.length);
    } else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("input[readonly]")) target.select();
  const button = target.closest("[data-copies]");
  if (!button) return;
  if (!(await copy(document.getElementById(button.dataset.copies)))) return toast(button.dataset.failed);
  toast(button.dataset.done, "success");
  button.focus();
});
