// What an iPhone's or iPad's Home Screen app needs, since it is not quite a browser.

import { fetchInTurn } from "./busy.js";

const TAP_LASTS_MS = 30_000;
const fetched = new WeakMap();
const labels = new WeakMap();

// Opened by a notification, a closed app starts at its home page. The service worker leaves a note.
async function followTappedNotification() {
  const notes = await caches.open("notifications");
  const note = await notes.match("/tapped");
  if (!note) return;
  await notes.delete("/tapped");
  const { address, at } = await note.json();
  if (address !== location.href && Date.now() - at < TAP_LASTS_MS) location.assign(address);
}

// Resolves to null if the server sent a page instead of a file, such as a password prompt.
async function fetchFile(address) {
  const response = await fetchInTurn(address);
  const header = response.headers.get("Content-Disposition") ?? "";
  const [, plain, encoded] = header.match(/filename(?:="(.+)"|\*=utf-8''(.+))/) ?? [];
  if (!plain && !encoded) return null;
  const body = await response.blob();
  return new File([body], plain ?? decodeURIComponent(encoded), { type: body.type });
}

// A download would fill the app's one window, which has no Back button.
async function shareDownload(link) {
  if (link.ariaBusy === "true") return;
  link.ariaBusy = "true";
  if (!labels.has(link)) labels.set(link, [...link.childNodes]);
  if (!fetched.has(link)) link.textContent = "Getting it ready…";
  try {
    const file = fetched.get(link) ?? (await fetchFile(link.href));
    link.replaceChildren(...labels.get(link));
    if (!file) return location.assign(link.href);
    fetched.set(link, file);
    await navigator.share({ files: [file] });
  } catch (error) {
    // The share sheet opens only just after a tap, so a slow download needs a second tap.
    if (error.name === "NotAllowedError") link.textContent = "Ready: tap to save";
    if (error.name === "TypeError") link.textContent = "No connection: tap to try again";
  } finally {
    link.ariaBusy = null;
  }
}

// The Cache API and the share sheet both need HTTPS.
if (navigator.standalone && isSecureContext) {
  followTappedNotification();
  document.addEventListener("visibilitychange", () => document.hidden || followTappedNotification());
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-download]");
    if (!link) return;
    event.preventDefault();
    shareDownload(link);
  });
}
