// Measuring the table as it would be without Easy to see. No frame is drawn meanwhile.

import { refit } from "../hand/hand-layout.js";
import { all } from "../page.js";

export function inUsualView(measure) {
  // With smaller words, a list that is scrolled to its end would lose its place.
  const scrolled = all("body *").flatMap((it) => (it.scrollTop ? [[it, it.scrollTop]] : []));
  setEasy(false);
  const measured = measure();
  setEasy(true);
  for (const [part, top] of scrolled) if (part.scrollTop !== top) part.scrollTop = top;
  return measured;
}

function setEasy(isOn) {
  document.documentElement.toggleAttribute("data-easy-to-see", isOn);
  refit();
}
