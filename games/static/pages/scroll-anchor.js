// Redrawing a long form without moving it under the finger.

import { LOOK_MS } from "../site/tap-guard.js";

const ANSWERS = ".question .answer";
const REDRAWS_KEPT = 5;
const LONGEST_PRESS_MS = 1500; // A press that opens a list may never report its end.

let press = null;
let lately = []; // Where the answers were before each redraw: { places, until, scrollY }.

window.addEventListener("pointerdown", holdUntilReleased, { capture: true });

function holdUntilReleased() {
  const ended = new AbortController();
  press = new Promise((resolve) => {
    const options = { capture: true, signal: ended.signal };
    for (const type of ["click", "pointercancel"]) {
      window.addEventListener(type, () => setTimeout(resolve), options);
    }
    setTimeout(resolve, LONGEST_PRESS_MS);
  }).then(() => ended.abort());
}

/** Resolves once a press that is under way has had its effect. */
export const released = () => press;

/** If `element` is in view it stays where it is, whatever `redraw` adds or takes away above it. */
export async function keepingStill(element, redraw) {
  const before = element?.getBoundingClientRect();
  const places = placesOfAnswers();
  await redraw();
  if (before && before.bottom > 0 && before.top < innerHeight && !element.hidden) {
    scrollBy({ top: element.getBoundingClientRect().top - before.top, behavior: "instant" });
  }
  lately = [...lately.slice(-REDRAWS_KEPT), { places, until: performance.now(), scrollY }];
}

const placesOfAnswers = () =>
  [...document.querySelectorAll(ANSWERS)].map((answer) => [answer, answer.getBoundingClientRect()]);

const answerAt = (places, { x, y }) =>
  places.find(([, box]) => box.left <= x && x < box.right && box.top <= y && y < box.bottom)?.[0];

/** The answer button that a redraw has just moved from under this press, if it is still shown. */
export function answerMissedBy(event) {
  const then = lately.find(({ until }) => until > event.timeStamp - LOOK_MS);
  if (!then || then.scrollY !== scrollY || event.target.closest("#sheet-bar, dialog")) return null;
  const meant = answerAt(then.places, event);
  return meant?.offsetParent && !meant.contains(event.target) ? meant : null;
}
