// The coach's moments on the replay: a mark on the slider for each, and its advice while it is shown.

import { toast } from "../toasts.js";
import { byId, step } from "./state.js";
import { announce } from "./voice.js";

const notes = () => [...document.querySelectorAll("#advice [data-at]")];
const momentOf = (note) => Number(note.dataset.at);

export function drawMarks() {
  for (const mark of byId("track").querySelectorAll("i")) mark.remove();
  for (const note of notes()) {
    const mark = document.createElement("i");
    mark.style.setProperty("--along", momentOf(note) / byId("moment").max);
    byId("track").append(mark);
  }
  showAdvice();
}

// Returns whether this moment has any.
export function showAdvice() {
  const [slider, shown] = [byId("moment"), notes().find((note) => momentOf(note) === step.version)];
  for (const note of notes()) note.hidden = note !== shown;
  if (shown) {
    slider.setAttribute("aria-valuetext", `${step.version}, ${shown.dataset.title}`);
    const parts = [...shown.querySelectorAll("dl > div, p")].map((part) =>
      part.textContent.trim().replace(/\s+/g, " "),
    );
    announce([shown.dataset.title, ...parts].join(". "));
  } else {
    slider.removeAttribute("aria-valuetext");
  }
  return Boolean(shown);
}

// After the last comes the first. With none, it says why, or asks again for a review that has not come.
export function nextMark() {
  const [advice, moments] = [byId("advice"), notes().map(momentOf)];
  if (moments.length) return moments.find((moment) => moment > step.version) ?? moments[0];
  if (advice?.dataset.nothing) toast(advice.dataset.nothing);
  else advice?.dispatchEvent(new Event("uno:ask"));
}
