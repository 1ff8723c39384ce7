// A group's link alone seats one of its people. A chat app's preview runs no script, so it still changes nothing.

export function mount() {
  // Back and a reload are no wish to sit down, and nor is a tab that nobody looks at yet.
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  const seat = document.querySelector("#door button");
  if (document.hidden) document.addEventListener("visibilitychange", () => seat.click(), { once: true });
  else seat.click();
}
