// Says, on any other page, that a table is waiting for this player.

import { onActivity, secondsIdle } from "./activity.js";
import { hidePutAway } from "./put-away.js";

const GIVE_UP_AFTER_IDLE_S = 1800;
const LOST_AFTER_MS = 30000;

const place = document.getElementById("waiting-tables");
let shown = "";
let askingSince = 0;

async function ask() {
  // One request at a time: more would only lengthen a busy server's queue.
  const isWaiting = Date.now() - askingSince < LOST_AFTER_MS;
  if (isWaiting || document.hidden || secondsIdle() > GIVE_UP_AFTER_IDLE_S) return;
  askingSince = Date.now();
  const response = await fetch(place.dataset.url).catch(() => null);
  askingSince = 0;
  if (!response?.ok) return;
  const html = await response.text();
  if (html === shown) return;
  place.innerHTML = shown = html;
  hidePutAway(place);
}

onActivity(ask);
setInterval(ask, place.dataset.every * 1000);
ask();
