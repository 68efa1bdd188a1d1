// Soft sounds, made on the spot so that there is nothing to download.

import { prefers } from "../page.js";

// Each note is a pitch in hertz, when it starts and how long it rings, in seconds.
const TUNES = {
  tap: [[660, 0, 0.04]],
  card: [[300, 0, 0.06], [220, 0.04, 0.08]],
  deal: [0, 1, 2, 3, 4, 5, 6, 7].map((card) => [260 + 8 * card, card / 9, 0.05]),
  no: [[196, 0, 0.18]],
  turn: [[587, 0.25, 0.3], [784, 0.4, 0.5]],
  chat: [[880, 0, 0.15]],
  hurry: [[740, 0, 0.12], [740, 0.2, 0.12], [740, 0.4, 0.12]],
  cheer: [[523, 0, 0.25], [659, 0.1, 0.25], [784, 0.2, 0.25], [1047, 0.3, 0.6]],
};
const VOLUME = 0.07;

let audio = null;

// A browser allows sound only once the player has touched the page, and again after a sleep.
document.addEventListener("click", wake, true);

export function wake() {
  if (!prefers("sounds")) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function sound(name) {
  if (!prefers("sounds") || audio?.state !== "running") return;
  for (const [pitch, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
    loudness.gain.exponentialRampToValueAtTime(0.0001, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
