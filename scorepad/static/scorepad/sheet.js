// The score sheet, kept up to date by asking the server whether it has changed.

import { goUnasked } from "../site/own-actions.js";

const EVERY_MS = 3000;
const PATIENCE_MS = 8000;

const overview = document.getElementById("overview");
let shown = 0; // Counts sheets, so that a slow answer does not replace a newer one.
let asking = false;

export const sheet = () => document.getElementById("sheet");

export async function show(text) {
  shown += 1;
  const target = sheet();
  await htmx.swap({ sourceElement: target, target, text, swap: "outerMorph" });
  document.dispatchEvent(new Event("sheet-shown"));
}

/** The answer with its text, or null if there is no signal or no server. */
export async function ask(url, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  let answer = null;
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const { status, redirected } = response;
    if (status < 500) answer = { status, redirected, text: await response.text() };
  } catch {
    // A network error is reported by the "no signal" notice.
  }
  clearTimeout(timer);
  document.getElementById("no-signal").hidden = answer !== null;
  return answer;
}

async function refresh() {
  const before = shown;
  const answer = await ask(`${overview.dataset.sheetUrl}?revision=${sheet().dataset.revision}`);
  if (!answer || before !== shown) return;
  // The page itself says why it is no longer this person's to see.
  if (answer.redirected || [403, 404].includes(answer.status)) goUnasked(() => location.reload());
  else if (answer.status === 200) await show(answer.text);
}

/** `first` is a callback that runs before each poll. */
export function keepFresh(first = () => {}) {
  async function tick() {
    if (asking || document.hidden) return;
    asking = true;
    try {
      await first();
      await refresh();
    } finally {
      asking = false;
    }
  }
  setInterval(tick, EVERY_MS);
  window.addEventListener("online", tick);
  document.addEventListener("visibilitychange", tick);
}
