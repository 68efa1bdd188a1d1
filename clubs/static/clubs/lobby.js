// Keeps a night's page up to date, says that its reader has arrived, and takes them to their table.

import { ask, keepFresh, reload } from "../site/fresh.js";
import { goUnasked } from "../site/pending-requests.js";
import { Socket } from "../site/socket.js";

const ASK_EVERY_MS = 3000;
const ASK_WHEN_QUIET_MS = 15000; // Before the lobby opens, and after the last game.
const REDRAW_WITHIN_MS = 20000; // Presence and waiting times change with no new stamp.

const part = () => document.getElementById("night");
const isBusy = () => "busy" in part().dataset;
const offline = document.getElementById("night-offline");

// Someone who comes here from their table, to look at the scores, is not sent back to it.
let known = part().dataset.table;
let drawnAt = Date.now();
let askedAt = 0;
let leaving = false;

function goTo(table) {
  if (!table || table === known) return false;
  known = table;
  leaving = true;
  goUnasked(() => location.assign(table));
  return true;
}

async function refresh() {
  if (leaving) return;
  askedAt = Date.now();
  const answer = await ask(part().dataset.news);
  offline.hidden = answer !== null || leaving;
  if (!answer) return;
  if (!answer.ok) return reload();
  const news = JSON.parse(answer.text);
  if (goTo(news.table)) return;
  const arrival = document.getElementById("arrival");
  const hasDrifted = isBusy() && Date.now() - drawnAt > REDRAW_WITHIN_MS;
  if (arrival) htmx.trigger(arrival, "submit");
  else if (hasDrifted || news.stamp !== part().dataset.stamp) document.dispatchEvent(new Event("refresh"));
}

document.addEventListener("htmx:after:swap", () => {
  drawnAt = Date.now();
  goTo(part().dataset.table);
});
window.addEventListener("pageshow", () => (leaving = false));
const refreshNow = keepFresh(refresh, ASK_EVERY_MS, () => isBusy() || Date.now() - askedAt > ASK_WHEN_QUIET_MS);
refreshNow();

// The socket announces a new seat at once. Without a socket, the next poll finds it.
new Socket("/ws/night/", ({ type, lobby, table }) => {
  if (type === "changed") refreshNow();
  if (type === "seated" && !document.hidden && part().dataset.news.startsWith(lobby)) goTo(table);
});
