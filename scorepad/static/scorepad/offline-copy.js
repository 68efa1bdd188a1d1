// Stores this pad's page, with its latest sheet, for the pads' service worker to show with no signal.
// It must run before the scripts that change the page.

import { OWN } from "./copy-owner.js";

const MOST_COPIES = 12;

const { workerUrl, staticUrl } = document.getElementById("overview").dataset;
const name = OWN + location.pathname;
const page = document.documentElement.cloneNode(true);
for (const notice of page.querySelectorAll("main > .notice")) notice.remove();
page.querySelector("#no-signal").hidden = false;

let headers = null; // Known once the page's files are stored.

/** The addresses of the page's styles, scripts and pictures, including those that they import. */
function files() {
  const loaded = performance.getEntriesByType("resource").map((it) => it.name);
  const named = [...document.querySelectorAll("link[href], [src]")].map((it) => it.href ?? it.src);
  const root = new URL(staticUrl, location.href).href;
  return [...new Set([...loaded, ...named].map((it) => it.split("#")[0]))].filter((it) => it.startsWith(root));
}

async function storeFiles(cache) {
  await navigator.serviceWorker.register(workerUrl);
  await cache.addAll(files());
  // The copy gets the site's own security headers.
  const sent = (await fetch(workerUrl, { method: "HEAD" })).headers;
  const guards = [...sent].filter(([header]) => /^(content-security|referrer|x-frame)-/.test(header));
  headers = [...guards, ["content-type", "text/html; charset=utf-8"]];
}

async function store(cache) {
  if (!headers) await storeFiles(cache);
  page.querySelector("#sheet").replaceWith(document.getElementById("sheet").cloneNode(true));
  await cache.put(location.pathname, new Response(`<!DOCTYPE html>${page.outerHTML}`, { headers }));
}

async function openCache() {
  const others = (await caches.keys()).filter((it) => it.startsWith(OWN) && it !== name);
  await Promise.all(others.slice(0, 1 - MOST_COPIES).map((it) => caches.delete(it)));
  return caches.open(name);
}

if ("serviceWorker" in navigator && "caches" in window) {
  // Opened once: after signing out has deleted the cache, a tab left open cannot bring it back.
  const opened = openCache().catch(() => null);
  let storing = new Promise((resolve) => window.addEventListener("load", resolve));
  const storeInTurn = () => {
    // With no signal or no room, the last copy stays, and the next sheet tries again.
    storing = storing.then(async () => store(await opened)).catch(() => {});
  };
  storeInTurn();
  document.addEventListener("sheet-shown", storeInTurn);
}
