// Refreshes other players' questions and the panel's "waiting for" as people come and time passes.

import { hidePutAway } from "../../site/dismissed-notices.js";
import { all, one } from "../page.js";

const timers = {};
const EVENTS = { questions: "table-questions", "waiting-for": "table-changed" };

/** After a move, refresh only if a question is showing or due: a move raises no new one. */
export function tableChanged(byAMove) {
  const questions = one("#questions");
  if (byAMove && !questions?.childElementCount && !questions?.dataset.againIn) return;
  document.dispatchEvent(new Event(EVENTS.questions));
}

function tidy() {
  for (const [id, event] of Object.entries(EVENTS)) {
    const seconds = one(`#${id}`)?.dataset.againIn;
    clearTimeout(timers[id]);
    if (seconds) timers[id] = setTimeout(() => document.dispatchEvent(new Event(event)), seconds * 1000);
  }
  if (!one("#questions")) return;
  hidePutAway(one("#questions"));
  // A nudge also arrives as a short notice, which is meant for pages other than its table's.
  const nudge = one("#nudged span")?.textContent;
  for (const button of all(".close-notice")) {
    if (button.parentNode.firstChild.textContent === nudge) button.parentNode.remove();
  }
}

document.addEventListener("htmx:after:swap", tidy);
tidy();
