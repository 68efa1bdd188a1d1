// Rounds that are on this device and not yet on their pad. Each is stored as it is typed, under
// `pad:<person>:<pad>:<when the pad was made>:<round>`:
//
//   fields     what the form holds
//   replaces   the keys of the versions of the round that its writer has seen
//   key        once Save is pressed. The server stores a key once, however often it is sent.
//   insist     whether to save it in spite of a doubt
//   title      the pad's, to name it by on other pages
//   objection  why the server would not take it

const { token, padsUrl, person } = document.querySelector("meta[name=pads]").dataset;

export const padUrl = (keptAs) => `${padsUrl}${keptAs.split(":")[2]}/`;

export const kept = (keptAs, number) => JSON.parse(localStorage.getItem(`${keptAs}:${number}`));

function storedNames() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // The browser allows this site no storage.
  }
}

/** The `keptAs` and `number` of the signed-in person's rounds, and nobody else's, lowest first. */
export const ownRounds = () =>
  storedNames()
    .filter((name) => name.startsWith(`pad:${person}:`))
    .map((name) => name.match(/(.+):(.+)/))
    .map(([, keptAs, number]) => ({ keptAs, number: Number(number) }))
    .sort((one, other) => one.number - other.number);

export function keep(keptAs, number, round) {
  if (round) localStorage.setItem(`${keptAs}:${number}`, JSON.stringify(round));
  else localStorage.removeItem(`${keptAs}:${number}`);
  document.dispatchEvent(new Event("outbox-changed"));
}

export const posted = (fields) => ({
  method: "POST",
  headers: { "X-CSRFToken": token },
  body: new URLSearchParams(fields),
});

/**
 * Sends one queued round by `ask`, and gives the pad's new sheet to `show`. Resolves to "answered",
 * to "unreached" if it is worth trying again soon, or to "blocked" if something must change first.
 */
export async function send(keptAs, number, ask, show = () => {}) {
  const round = kept(keptAs, number);
  const { fields, replaces, key, insist, title } = round;
  const marks = { key, kept_as: keptAs, replaces: replaces.join(" "), insist: insist ? "yes" : "" };
  const answer = await ask(`${padUrl(keptAs)}rounds/${number}/`, posted({ ...fields, ...marks }));
  if (!answer || answer.status === 429) return "unreached";
  const isUnderstood = !answer.redirected && [200, 422].includes(answer.status);
  const said = isUnderstood ? JSON.parse(answer.text) : {};
  if (said.is_early) return "blocked";
  if (said.sheet) await show(said.sheet);
  const outcome = isUnderstood ? "answered" : "blocked";
  if (kept(keptAs, number)?.key !== key) return outcome; // The round was edited meanwhile.
  if (said.sheet) keep(keptAs, number, null);
  else if (isUnderstood) keep(keptAs, number, { fields, replaces, title, objection: said });
  else keep(keptAs, number, { ...round, objection: { isUnwelcome: true } });
  return outcome;
}
