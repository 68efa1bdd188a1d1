// When someone last touched this page. An open page alone does not mean that anyone is there.

const TELL_EVERY_MS = 15000;
const SIGNS = ["pointerdown", "pointermove", "keydown", "wheel", "click", "visibilitychange"];

const listeners = [];
let last = Date.now();
let told = last;

export const secondsIdle = () => Math.max(0, Math.round((Date.now() - last) / 1000));

/** Registers a listener for user activity, called at most four times a minute. */
export const onActivity = (listener) => listeners.push(listener);

function note() {
  if (document.hidden) return;
  last = Date.now();
  if (Math.abs(last - told) < TELL_EVERY_MS) return;
  told = last;
  for (const listener of listeners) listener();
}

for (const sign of SIGNS) document.addEventListener(sign, note, { capture: true, passive: true });
