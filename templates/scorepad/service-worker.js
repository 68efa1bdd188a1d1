{% load static %}// Opens a score pad from its offline copy when the site cannot be reached. Its scope is the pads'
// pages alone. scorepad/offline-copy.js stores the copies, and scorepad/copy-owner.js deletes them.

const PATIENCE_MS = 8000;
const PAD = new RegExp("^{% url 'pads' %}[0-9]+/$");
const STATIC = "{% get_static_prefix %}";

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { method, mode, destination, url } = event.request;
  const { pathname } = new URL(url);
  const isPad = mode === "navigate" && PAD.test(pathname);
  const isFile = destination !== "" && pathname.startsWith(STATIC);
  if (method === "GET" && (isPad || isFile)) event.respondWith(answer(event.request, pathname));
});

async function answer(request, pathname) {
  const copy = await caches.match(pathname, { ignoreVary: true }).catch(() => null);
  if (!copy) return fetch(request);
  const fetched = fetch(request).then(async (response) => {
    if (response.status >= 500) return copy;
    const isRefused = response.type === "opaqueredirect" || [403, 404].includes(response.status);
    if (request.mode !== "navigate") return response.ok ? response : copy;
    if (isRefused) await deleteCopies(pathname);
    return response;
  });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fetched.catch(() => copy), late]);
}

async function deleteCopies(pathname) {
  const names = (await caches.keys()).filter((name) => name.endsWith(`:${pathname}`));
  await Promise.all(names.map((name) => caches.delete(name)));
}
