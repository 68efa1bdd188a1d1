// The score sheet, kept up to date by asking the server whether it has changed.

import * as fresh from "../site/fresh.js";

const EVERY_MS = 3000;

const overview = document.getElementById("overview");
let shown = 0; // Counts sheets, so that a slow answer does not replace a newer one.

export const sheet = () => document.getElementById("sheet");

export async function show(text) {
  shown += 1;
  const target = sheet();
  await htmx.swap({ sourceElement: target, target, text, swap: "outerMorph" });
  document.dispatchEvent(new Event("sheet-shown"));
}

/** The answer with its text, or null if there is no signal or no server. */
export async function ask(url, options = {}) {
  const answer = await fresh.ask(url, options);
  document.getElementById("no-signal").hidden = answer !== null;
  return answer;
}

async function refresh() {
  const before = shown;
  const answer = await ask(`${overview.dataset.sheetUrl}?revision=${sheet().dataset.revision}`);
  if (!answer || before !== shown) return;
  if (answer.redirected || [403, 404].includes(answer.status)) fresh.reload();
  else if (answer.status === 200) await show(answer.text);
}

/** `first` is a callback that runs before each poll. Returns a way to poll now. */
export function keepFresh(first = () => {}) {
  return fresh.keepFresh(async () => {
    await first();
    await refresh();
  }, EVERY_MS);
}
