// Rounds that are on this device and not yet on the pad. Each is stored as it is typed:
//
//   fields     what the form holds
//   replaces   the keys of the versions of the round that its writer has seen
//   key        once Save is pressed. The server stores a key once, however often it is sent.
//   insist     whether to save it in spite of a doubt
//   objection  why the server would not take it

import { ask, sheet, show } from "./sheet.js";

const MOST_REPLACED = 40;
const UNWELCOME = "Reload this page to send it.";

const { keptAs, roundsUrl, token } = document.getElementById("editor").dataset;
const prefix = `${keptAs}:`;
let sending = Promise.resolve();

/** The rounds on the pad, each with its `key` and `fields`. */
export const stored = () => JSON.parse(document.getElementById("stored")?.dataset.rounds ?? "[]");

export const kept = (number) => JSON.parse(localStorage.getItem(prefix + number));

export const keptNumbers = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(prefix))
    .map((name) => Number(name.slice(prefix.length)))
    .sort((one, other) => one - other);

function keep(number, round) {
  if (round) localStorage.setItem(prefix + number, JSON.stringify(round));
  else localStorage.removeItem(prefix + number);
  document.dispatchEvent(new Event("outbox-changed"));
}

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
  keep(number, { fields, replaces, insist, key });
  return key;
}

export const post = (url, fields) =>
  ask(url, { method: "POST", headers: { "X-CSRFToken": token }, body: new URLSearchParams(fields) });

/** Sends one round. Resolves to whether the next is worth trying. */
async function send(number, round) {
  const { fields, replaces, key, insist } = round;
  const marks = { key, replaces: replaces.join(" "), insist: insist ? "yes" : "" };
  const answer = await post(`${roundsUrl}${number}/`, { ...fields, ...marks });
  if (!answer || answer.status === 429) return false;
  const isUnderstood = !answer.redirected && [200, 422].includes(answer.status);
  const said = isUnderstood ? JSON.parse(answer.text) : {};
  if (said.sheet) await show(said.sheet);
  if (kept(number)?.key !== key) return isUnderstood; // The round was edited meanwhile.
  if (said.sheet) discard(number);
  else if (isUnderstood) keep(number, { fields, replaces, objection: said });
  else keep(number, { ...round, objection: { reason: UNWELCOME } });
  return isUnderstood;
}

async function sendInOrder() {
  for (const number of keptNumbers()) {
    const round = kept(number);
    const hasToWait = number > stored().length && !sheet().hasAttribute("data-over");
    if (round?.key && !hasToWait && !(await send(number, round))) return;
  }
}

export function sendAll() {
  sending = sending.then(sendInOrder, sendInOrder);
  return sending;
}
