// The rounds of this page's pad that are on the device and not yet on the pad.

import { ask, sheet, show } from "./sheet.js";
import * as rounds from "./stored-rounds.js";

const MOST_REPLACED = 40;

const { keptAs, title } = document.getElementById("editor").dataset;
let sending = Promise.resolve();

/** The rounds on the pad, each with its `key` and `fields`. */
export const stored = () => JSON.parse(document.getElementById("stored")?.dataset.rounds ?? "[]");

export const kept = (number) => rounds.kept(keptAs, number);

export const keptNumbers = () =>
  rounds
    .ownRounds()
    .filter((it) => it.keptAs === keptAs)
    .map((it) => it.number);

const keep = (number, round) => rounds.keep(keptAs, number, round);

export const discard = (number) => keep(number, null);

export const keepDraft = (number, fields, replaces) => keep(number, { fields, replaces });

/** The keys that a new version replaces. A queued one counts: its response may have been lost. */
export function seenOf(number) {
  const round = kept(number);
  const keys = round ? [...round.replaces, round.key] : [stored()[number]?.key];
  const [first, ...later] = keys.filter(Boolean);
  return first ? [first, ...later.slice(-MOST_REPLACED)] : [];
}

/** Queues a round to be sent, and returns its idempotency key. */
export function queue(number, fields, replaces, insist) {
  // Plain http has no `randomUUID`.
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((it) => it.toString(36)).join("-");
  keep(number, { fields, replaces, insist, key, title });
  return key;
}

export const post = (url, fields) => ask(url, rounds.posted(fields));

async function sendInOrder() {
  for (const number of keptNumbers()) {
    const hasToWait = number > stored().length && !sheet().hasAttribute("data-over");
    if (!kept(number)?.key || hasToWait) continue;
    if ((await rounds.send(keptAs, number, ask, show)) !== "answered") return;
  }
}

export function sendAll() {
  sending = sending.then(sendInOrder, sendInOrder);
  return sending;
}
