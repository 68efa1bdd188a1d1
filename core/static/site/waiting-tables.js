// Says, on any other page, that a table is waiting for this player.

import { onActivity, secondsIdle } from "./activity.js";
import { ask, keepFresh } from "./fresh.js";
import { hidePutAway } from "./dismissed-notices.js";

const GIVE_UP_AFTER_IDLE_S = 1800;
const PATIENCE_MS = 30000; // At a busy server, asking again sooner would only lengthen its line.

const place = document.getElementById("waiting-tables");
let shown = "";

async function refresh() {
  if (secondsIdle() > GIVE_UP_AFTER_IDLE_S) return;
  const answer = await ask(place.dataset.url, {}, PATIENCE_MS);
  if (!answer?.ok || answer.text === shown) return;
  place.innerHTML = shown = answer.text;
  hidePutAway(place);
}

const refreshNow = keepFresh(refresh, place.dataset.every * 1000);
onActivity(refreshNow);
refreshNow();
