// Keeps a night's page up to date, says that its reader has arrived, and takes them to their table.

import { goUnasked } from "../site/own-actions.js";
import { Socket } from "../site/socket.js";

const ASK_EVERY_MS = 3000;
const ASK_WHEN_QUIET_MS = 15000; // Before the lobby opens, and after the last game.
const REDRAW_WITHIN_MS = 20000; // Presence and waiting times change with no new stamp.
const GIVE_UP_AFTER_MS = 10000;

const part = () => document.getElementById("night");
const isBusy = () => "busy" in part().dataset;
const offline = document.getElementById("night-offline");

// Someone who comes here from their table, to look at the scores, is not sent back to it.
let known = part().dataset.table;
let drawnAt = Date.now();
let askedAt = 0;
let asking = false;
let askAgain = false;
let leaving = false;

function goTo(table) {
  if (!table || table === known) return false;
  known = table;
  leaving = true;
  goUnasked(() => location.assign(table));
  return true;
}

async function askOnce() {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), GIVE_UP_AFTER_MS);
  const response = await fetch(part().dataset.news, { signal: stop.signal });
  if (response.status >= 500) throw new Error(response.statusText);
  // The reader has been signed out or has left the club: reload to show why.
  if (!response.ok || response.redirected) return goUnasked(() => location.reload());
  const news = await response.json();
  if (goTo(news.table)) return;
  const arrival = document.getElementById("arrival");
  const hasDrifted = isBusy() && Date.now() - drawnAt > REDRAW_WITHIN_MS;
  if (arrival) htmx.trigger(arrival, "submit");
  else if (hasDrifted || news.stamp !== part().dataset.stamp) document.dispatchEvent(new Event("refresh"));
}

async function ask() {
  if (document.hidden || leaving) return;
  askAgain = asking;
  if (asking) return;
  asking = true;
  askedAt = Date.now();
  offline.hidden = await askOnce().then(
    () => true,
    () => leaving,
  );
  asking = false;
  if (askAgain) ask();
}

document.addEventListener("htmx:after:swap", () => {
  drawnAt = Date.now();
  goTo(part().dataset.table);
});
document.addEventListener("visibilitychange", ask);
window.addEventListener("pageshow", () => (leaving = false));
setInterval(() => (isBusy() || Date.now() - askedAt > ASK_WHEN_QUIET_MS) && ask(), ASK_EVERY_MS);
ask();

// The socket announces a new seat at once. Without a socket, the next poll finds it.
new Socket("/ws/night/", ({ type, lobby, table }) => {
  if (type === "changed") ask();
  if (type === "seated" && !document.hidden && part().dataset.news.startsWith(lobby)) goTo(table);
});
