// Whoever looks at the site sees how things stand, so the device's notifications have had their day.

import { HOME } from "./socket.js";

async function clear() {
  const registration = !document.hidden && (await navigator.serviceWorker?.getRegistration(HOME));
  if (registration?.scope !== HOME) return;
  for (const each of await registration.getNotifications()) each.close();
}

document.addEventListener("visibilitychange", clear);
clear();
