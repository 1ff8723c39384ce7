// Loaded before the first paint, so that a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  let chosen = null;

  const apply = () => {
    const theme = chosen ?? systemTheme();
    document.documentElement.dataset.theme = theme;
    for (const button of document.querySelectorAll("[data-theme-switch]")) {
      button.setAttribute("aria-pressed", theme === "dark");
    }
  };

  try {
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage is switched off: the system decides.
  }
  apply();
  system.addEventListener("change", apply);
  for (const event of ["DOMContentLoaded", "uno:screen"]) document.addEventListener(event, apply);

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    const wanted = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    // Switching back to what the system asks for follows the system again.
    chosen = wanted === systemTheme() ? null : wanted;
    apply();
    try {
      if (chosen) localStorage.setItem("theme", chosen);
      else localStorage.removeItem("theme");
    } catch {
      // The choice lasts for this page only.
    }
  });
}
