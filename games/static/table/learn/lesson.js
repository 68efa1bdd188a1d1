// A lesson's table: shows the step that has been reached, and points at the cards that it needs.
// Each preview says which those are, so nothing here knows the lesson.

import * as guide from "../moves/guide.js";
import { isStacked } from "../hand/hand-layout.js";
import { announce } from "../panel/log.js";
import { all, one, version } from "../page.js";
import { sound } from "../effects/sound.js";
import { speak } from "../effects/speech.js";

let answered = null;
let told = words();

document.addEventListener("lesson", ({ detail }) => {
  if (detail.version !== version()) return;
  const reached = detail.step ?? 0;
  all("#prompt .step").forEach((step, at) => step.toggleAttribute("hidden", at !== reached));
  pointAt(detail.cards ?? []);
  if (detail === answered) return;
  answered = detail;
  one("#table .pointed, #hand .wanted")?.scrollIntoView({ block: "nearest" });
  if (!detail.slip) return;
  guide.remarkOn(detail.slip);
  sound("no");
});

new MutationObserver(tell).observe(one(".guide"), {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["hidden"],
});

function words() {
  return one("#prompt .step:not([hidden])")?.textContent;
}

function tell() {
  if (!words() || words() === told) return;
  told = words();
  announce(told);
  speak(told);
}

/** A stack stands for all of its cards. */
function pointAt(codes) {
  const left = [...codes];
  const wanted = new Set();
  for (const card of all("#hand .card:not([hidden])")) {
    const at = left.indexOf(card.dataset.card);
    if (at < 0 || (!isStacked() && card.getAttribute("aria-pressed") === "true")) continue;
    left.splice(at, 1);
    wanted.add(isStacked() ? one(".card:not(.under)", card.parentNode) : card);
  }
  for (const card of all("#hand .card")) card.classList.toggle("wanted", wanted.has(card));
  one("#hand").classList.toggle("wanting", wanted.size > 0);
}
