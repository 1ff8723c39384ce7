// "Share a picture". What draws it is fetched at the first tap.

export function mount() {
  document
    .getElementById("make-picture")
    .addEventListener("click", async () => (await import("./table/picture.js")).draw(), { once: true });
}
