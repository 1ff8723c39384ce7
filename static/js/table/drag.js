// A card can be thrown at the pile as well as tapped. The throw ends in the same click.

import { listen } from "../lifetime.js";
import { byId } from "./state.js";

const SLACK_PX = 14;
const THROW_PX = 40;

let held = null;

function letGo({ type, clientY }) {
  const { card, y } = held ?? {};
  held = null;
  if (!card?.matches(".dragged")) return;
  if (type === "pointerup" && y - clientY > THROW_PX) card.click();
  card.classList.remove("dragged");
  if (!card.matches(".played")) card.style.removeProperty("--drag");
  // A mouse follows the drag with a click of its own, which would play a card that was put back.
  const swallow = (event) => event.stopPropagation();
  card.addEventListener("click", swallow);
  setTimeout(() => card.removeEventListener("click", swallow));
}

export function mount() {
  held = null;
  byId("hand")?.addEventListener("pointerdown", ({ target, clientX: x, clientY: y, button, isPrimary }) => {
    const card = target.closest("[data-playable]");
    if (card && isPrimary && button === 0) held = { card, x, y };
  });

  listen(window, "pointermove", ({ clientX, clientY, isPrimary }) => {
    if (!held || !isPrimary) return;
    const [across, down] = [clientX - held.x, clientY - held.y];
    if (Math.hypot(across, down) > SLACK_PX) held.card.classList.add("dragged");
    if (held.card.matches(".dragged")) held.card.style.setProperty("--drag", `${across}px ${down}px`);
  });

  for (const end of ["pointerup", "pointercancel"]) listen(window, end, letGo);
}
