// An element with data-seconds counts down from that many. A <time data-local> shows the reader's own time.

import { every } from "./lifetime.js";

const twoDigits = (number) => String(number).padStart(2, "0");

export function asClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

export function showTimes() {
  for (const timer of document.querySelectorAll("[data-seconds]")) {
    timer.due ??= performance.now() + timer.dataset.seconds * 1000;
    timer.textContent = asClock(Math.max(0, Math.ceil((timer.due - performance.now()) / 1000)));
  }
  for (const time of document.querySelectorAll("time[data-local]:empty")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
  }
}

export function runTimes() {
  showTimes();
  every(showTimes, 250);
}
