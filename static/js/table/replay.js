// The replay's controls. They only move the slider; htmx fetches its moment, and main.js shows it.

import { later, listen } from "../lifetime.js";
import { rename } from "../screens.js";
import { complain, toast } from "../toasts.js";
import { drawMarks, nextMark, showAdvice } from "./replay-marks.js";
import { byId, step } from "./state.js";

const STEP_MS = 1100;
const READING_MS = 3000;
const ADDRESS_MS = 400;

let slider, playButton, permalink, last, playing;
let stepTimer;
let addressTimer;

function goTo(moment) {
  if (moment < 0 || moment > last) return;
  slider.value = moment;
  slider.dispatchEvent(new Event("input"));
}

function setPlaying(on) {
  playing = on;
  clearTimeout(stepTimer);
  playButton.setAttribute("aria-pressed", on);
}

function togglePlaying() {
  setPlaying(!playing);
  if (playing) goTo((slider.valueAsNumber + 1) % (last + 1));
}

function pauseAt(moment) {
  setPlaying(false);
  goTo(moment);
}

const stepBy = (steps) => () => pauseAt(slider.valueAsNumber + steps);

function showMoment({ detail }) {
  // A refusal is answered like a success, but brings no moment.
  const arrived = step.version === Number(detail.requestConfig.formData.get("at"));
  if (!detail.successful) complain("failed");
  if (!arrived) {
    slider.value = step.version;
    return setPlaying(false);
  }
  const advice = showAdvice();
  permalink.search = `at=${step.version}`;
  // Safari refuses more than a few changes of address a second.
  clearTimeout(addressTimer);
  addressTimer = later(() => rename(permalink.href), ADDRESS_MS);
  setPlaying(playing && slider.valueAsNumber < last);
  if (playing) stepTimer = later(() => goTo(slider.valueAsNumber + 1), STEP_MS + (advice ? READING_MS : 0));
}

// Plain HTTP has no clipboard; there the link is followed, which leaves it in the address bar.
function copyLink(event) {
  if (!navigator.clipboard) return;
  event.preventDefault();
  navigator.clipboard.writeText(permalink.href).then(
    () => toast(permalink.dataset.copied),
    () => location.assign(permalink.href),
  );
}

function goToNextMark() {
  const mark = nextMark();
  if (mark !== undefined) pauseAt(mark);
}

const KEYS = {
  ArrowLeft: stepBy(-1),
  ArrowRight: stepBy(1),
  Home: () => pauseAt(0),
  End: () => pauseAt(last),
  " ": togglePlaying,
  n: goToNextMark,
};

function obey(event) {
  const owner = { " ": ".round, .button", n: "dialog" }[event.key] ?? "input";
  const ownedByTarget = event.target.closest(`dialog[open], ${owner}`);
  if (!KEYS[event.key] || ownedByTarget || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

export function mount() {
  [slider, playButton, permalink] = ["moment", "playing", "permalink"].map(byId);
  [last, playing] = [Number(slider.max), false];
  slider.addEventListener("htmx:afterRequest", showMoment);
  slider.addEventListener("input", ({ isTrusted }) => isTrusted && setPlaying(false));
  playButton.addEventListener("click", togglePlaying);
  byId("previous").addEventListener("click", stepBy(-1));
  byId("next").addEventListener("click", stepBy(1));
  permalink.addEventListener("click", copyLink);
  byId("coach")?.addEventListener("click", goToNextMark);
  listen(document, "htmx:load", ({ target }) => target.id === "advice" && drawMarks());
  // The review may have come before this script did.
  drawMarks();
  listen(document, "keydown", obey);
}
