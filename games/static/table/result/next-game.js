// At a table that was dealt from a lobby: whoever lingers over a result is taken to their next game,
// or to the lobby if it is dealt without them.

import { goUnasked } from "../../site/pending-requests.js";

const EVERY_MS = 3000;

const { lobby } = document.getElementById("next-game").dataset;
let game = null;

const isLingering = () => !document.hidden && document.getElementById("result")?.hidden === false;

async function ask() {
  if (!isLingering()) return true;
  const response = await fetch(`${lobby}news/`);
  if (response.status >= 500) return true;
  if (!response.ok || response.redirected) return false; // A guest, who is not of the club.
  const news = await response.json();
  game ??= news.game;
  const next = news.table || (news.game > game && lobby);
  if (!next || next === location.pathname) return !news.over;
  goUnasked(() => location.assign(next));
  return false;
}

async function keepAsking() {
  if (await ask().catch(() => true)) setTimeout(keepAsking, EVERY_MS);
}

document.addEventListener("seated", ({ detail }) => {
  const isNext = detail.lobby === lobby && detail.table !== location.pathname;
  if (isNext && isLingering()) goUnasked(() => location.assign(detail.table));
});
keepAsking();
