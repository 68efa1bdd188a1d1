{% load static %}// Shows a push message and opens its link. It caches no page: a table is never shown stale.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const icon = "{% static 'site/icons/icon-192.png' %}";
  event.waitUntil(
    self.registration.showNotification(title, { body, icon, tag, renotify: true, data: { path } }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = new URL(event.notification.data?.path ?? "/", self.location.origin).href;
  event.waitUntil(Promise.allSettled([leaveNote(address), visit(address)]));
});

// Browsers end or replace a push subscription now and then, often with no page open.
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));

async function renewSubscription() {
  const response = await fetch("{% url 'push-renewal' %}");
  if (!response.ok || response.redirected) return; // Notifications are off, or nobody is signed in.
  const { key, csrf_token } = await response.json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint, keys } = (await self.registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ csrfmiddlewaretoken: csrf_token, endpoint, ...keys });
  await fetch("{% url 'push-on' %}", { method: "POST", body });
}

// A window that is at another table is left alone: someone may be in the middle of a move.
async function visit(address) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find((client) => client.url === address);
  return there ? there.focus() : self.clients.openWindow(address);
}

// For site/home-screen.js: Apple's openWindow can ignore the address (WebKit bug 259212).
async function leaveNote(address) {
  const notes = await caches.open("notifications");
  await notes.put("/tapped", new Response(JSON.stringify({ address, at: Date.now() })));
}
