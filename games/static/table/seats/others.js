// Which of the other players are here.

import { all, one } from "../page.js";

let here = null;

export function setHere(users) {
  here = users.map(String);
  paint();
}

export function paint() {
  if (here) all(".presence").forEach(paintPresence);
  const awaitedIsAway = here && one(".others .on-turn .presence:not(.here)");
  one("#kept-waiting")?.toggleAttribute("hidden", !awaitedIsAway);
}

function paintPresence(mark) {
  const isHere = here.includes(mark.dataset.user);
  mark.textContent = isHere ? "here" : "away";
  mark.classList.toggle("here", isHere);
}
