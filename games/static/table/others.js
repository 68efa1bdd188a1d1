// The other players: who is here, and as large a drawing of them as there is room for.

import { all, one } from "./page.js";

const SIZES = ["ample", "usual", "compact"];

let here = null;

one(".others").addEventListener("scroll", countHidden);
new ResizeObserver(paint).observe(one(".others"));

export function setHere(users) {
  here = users.map(String);
  paint();
}

export function paint() {
  if (here) all(".presence").forEach(paintPresence);
  const awaitedIsAway = here && one(".on-turn:not(.me *) .presence:not(.here)");
  one("#kept-waiting")?.toggleAttribute("hidden", !awaitedIsAway);
  const area = one(".others");
  const { scrollTop } = area;
  for (const size of SIZES) {
    area.dataset.size = size;
    if (area.scrollHeight <= area.clientHeight) break;
  }
  if (area.scrollTop !== scrollTop) area.scrollTop = scrollTop;
  countHidden();
}

function paintPresence(mark) {
  const isHere = here.includes(mark.dataset.user);
  mark.textContent = isHere ? "here" : "away";
  mark.classList.toggle("here", isHere);
}

/** A tablet shows no scroll bar, so the area says when it goes on. */
function countHidden() {
  const area = one(".others");
  const { bottom } = area.getBoundingClientRect();
  const below = all(".side", area).filter((side) => side.getBoundingClientRect().bottom > bottom + 8);
  one("#below").textContent = below.length && one("#since").hidden ? `${below.length} more ↓` : "";
}
