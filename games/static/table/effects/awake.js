// Keeps the screen on while a game is live: in play, and moved or touched in the last ten minutes.
// Browsers offer this only over https, and take it back whenever the page is hidden.

import { onActivity } from "../../site/activity.js";
import { one } from "../page.js";

const LIVE_FOR_MS = 10 * 60 * 1000;

// The table's page and the curtain's page both have these data attributes.
const version = () => one("[data-version]")?.dataset.version;
const isInPlay = () => version() !== undefined && !one("[data-still]");

let held = null; // A promise of the lock.
let isLive = false;
let lastVersion = null;
let quiet = null;

function stir() {
  isLive = true;
  clearTimeout(quiet);
  quiet = setTimeout(() => {
    isLive = false;
    settle();
  }, LIVE_FOR_MS);
  settle();
}

function settle() {
  const wanted = isLive && !document.hidden && isInPlay();
  if (wanted && !held) take();
  if (wanted || !held) return;
  held.then((lock) => lock?.release());
  held = null;
}

function take() {
  const asked = navigator.wakeLock?.request("screen").then(
    (lock) => {
      lock.addEventListener("release", forget);
      return lock;
    },
    // A low battery, or Safari before the first tap. The next tap or move asks again.
    forget,
  );
  function forget() {
    if (held === asked) held = null;
  }
  held = asked;
}

export function paint() {
  if (version() === lastVersion) return settle();
  lastVersion = version();
  stir();
}

onActivity(stir);
document.addEventListener("click", stir);
document.addEventListener("visibilitychange", stir);
