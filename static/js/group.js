// A group's page.

export function mount() {
  document
    .getElementById("make-picture")
    ?.addEventListener("click", async () => (await import("./table/picture.js")).draw(), { once: true });
}
