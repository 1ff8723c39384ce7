// The site's announcement, and the news of maintenance. A table or a TV has no place for them, and gets a toast.

import { toast } from "./toasts.js";

const shown = {};

function show(id, text) {
  const notice = document.getElementById(id);
  if (!notice && text && text !== shown[id]) toast(text);
  shown[id] = text;
  if (notice && notice.textContent !== text) Object.assign(notice, { textContent: text, hidden: !text });
}

document.addEventListener("uno:announcement", ({ detail }) => {
  show("announcement", detail.text);
  show("maintenance", detail.maintenance ? document.getElementById("toasts").dataset.maintenance : "");
});
