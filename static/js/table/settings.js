// The menu's switches. Each is on until switched off, and is remembered on this device.

const controls = () => document.querySelectorAll("[data-setting]");
const off = new Set();

try {
  for (const name of localStorage.getItem("table-off")?.split(" ") ?? []) off.add(name);
} catch {
  // Storage is switched off: the defaults hold.
}

export const isOn = (name) => !off.has(name);

function show() {
  for (const control of controls()) {
    const on = isOn(control.dataset.setting);
    if (control.type === "checkbox") control.checked = on;
    else control.setAttribute("aria-pressed", on);
  }
}

function toggle(name) {
  if (!off.delete(name)) off.add(name);
  show();
  try {
    localStorage.setItem("table-off", [...off].join(" "));
  } catch {
    // The choice lasts for this page only.
  }
}

export function mount() {
  for (const control of controls()) control.addEventListener("click", () => toggle(control.dataset.setting));
  show();
}
