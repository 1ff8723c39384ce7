// The waiting page: the bar that runs until the bots come, and word to the server when the page closes.

const gathering = document.getElementById("gathering");
const cancel = document.getElementById("queue-cancel");
let progress = 0;

function runBar() {
  const bar = gathering.querySelector("[data-seconds]");
  if (!bar) return;
  const run = bar.animate({ scale: [`${progress} 1`, "1 1"] }, { duration: bar.dataset.seconds * 1000 });
  const remember = () => (progress += (1 - progress) * (run.effect.getComputedTiming().progress ?? 0));
  gathering.addEventListener("htmx:beforeCleanupElement", remember, { once: true });
}

runBar();
gathering.addEventListener("htmx:afterSwap", runBar);
addEventListener("pagehide", () => navigator.sendBeacon(cancel.dataset.away, new FormData(cancel)));
