// Shows notifications, and opens the screen that one names. It sees no request, and stores nothing.

addEventListener("install", () => self.skipWaiting());

async function show({ id, title, body, url, tag, lang }) {
  // The site sends one again if it never learnt that the first had gone.
  const [before] = await self.registration.getNotifications({ tag });
  const renotify = before?.data.id !== id;
  // Safari would show both.
  if (renotify) before?.close();
  const icon = new URL("static/art/icon-192.png", self.registration.scope).href;
  return self.registration.showNotification(title, { body, tag, lang, icon, renotify, data: { id, url } });
}

async function open(url) {
  const { href } = new URL(url, self.registration.scope);
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // Any other tab may hold a table, a TV's screen or something half done.
  return tabs.find((tab) => tab.url === href)?.focus() ?? self.clients.openWindow(href);
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});
