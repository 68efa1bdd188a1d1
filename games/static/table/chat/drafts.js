// Unsent text on a shared device. The curtain waits only while it is being typed, so it is kept for
// its writer's return.

import { addresses, all, mySeat, tabMemory } from "../page.js";

const PAUSE_MS = 8000; // With no key for this long, nobody is typing.
const FIELDS = ":is(textarea, input[type=text], input[type=url], input:not([type]))[id]";

const key = `drafts:${addresses.socket}:${mySeat()}`;
const kept = JSON.parse(tabMemory.get(key)) ?? {}; // By field id, until the panel loads the field.
let typedAt = 0;

const unsent = () => all(FIELDS).filter((field) => field.value !== field.defaultValue);

export const isTyping = () => Date.now() - typedAt < PAUSE_MS && unsent().length > 0;

function restore() {
  for (const field of all(FIELDS).filter(({ id }) => id in kept)) {
    field.value = kept[field.id];
    delete kept[field.id];
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(FIELDS)) typedAt = Date.now();
});
document.addEventListener("htmx:after:swap", restore);
window.addEventListener("pagehide", () => {
  const typed = Object.fromEntries(unsent().map(({ id, value }) => [id, value]));
  tabMemory.set(key, JSON.stringify({ ...kept, ...typed }));
});
restore();
