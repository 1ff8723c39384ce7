// A second tap would arrive without the first one's cookie, and find its own name taken.

const button = document.querySelector("#door button");

button?.form.addEventListener("submit", () => (button.disabled = true));
addEventListener("pageshow", () => button?.removeAttribute("disabled"));
