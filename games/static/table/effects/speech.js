// Reads the game aloud, in the browser's own voice. It says only what the whole table may know.

import { mySeat, one, prefers } from "../page.js";

const MOST_WAITING = 3; // Quick bots outrun any voice, and old news must not hold up "your turn".
const STUCK_AFTER_MS = 20000; // After a sleep, an utterance's `end` event may never fire.

const voice = window.speechSynthesis;
const waiting = [];
let speaking = null;
let stuck = null;

export function speak(text) {
  if (!voice || !prefers("read-aloud")) return;
  waiting.push(text);
  waiting.splice(0, waiting.length - MOST_WAITING);
  if (!speaking) sayNext();
}

/** Once the player has moved, whatever led up to it is stale. */
export function tellMove({ seat, text, stand_in: byStandIn }) {
  if (seat === mySeat() && !byStandIn) hush();
  speak(text);
}

function hush() {
  waiting.length = 0;
  if (!speaking) return;
  speaking = null;
  voice.cancel();
}

function sayNext() {
  clearTimeout(stuck);
  speaking = waiting.length ? new SpeechSynthesisUtterance(waiting.shift()) : null;
  if (!speaking) return;
  const sentence = speaking;
  const onward = () => speaking === sentence && sayNext();
  Object.assign(sentence, { lang: document.documentElement.lang, onend: onward, onerror: onward });
  stuck = setTimeout(onward, STUCK_AFTER_MS);
  voice.speak(sentence);
}

function wake() {
  if (prefers("read-aloud") && !speaking) voice.speak(new SpeechSynthesisUtterance(""));
}

one("#read-aloud").hidden = !voice;
if (voice) {
  // Safari stays silent until something has been said in answer to a tap.
  document.addEventListener("click", wake, { capture: true, once: true });
  // On the document, so that the switch itself has acted first.
  document.addEventListener("change", ({ target }) => {
    if (target.name !== "read_aloud") return;
    hush();
    speak("Moves will be read aloud.");
  });
  window.addEventListener("pagehide", hush);
}
