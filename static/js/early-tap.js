// A page shows before its modules have come, and only then does htmx begin to listen. So a tap is kept for it.
{
  let tapped = null;
  const keep = ({ target }) => (tapped = target.closest("button[hx-post], button[hx-get]"));

  addEventListener("click", keep);
  // On the window, which hears of it after htmx has on the document.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", keep);
    tapped?.click();
  });
}
