// The notes on the cloth are never cut off. One that lacks room says less, and a tap gives the rest.

import { all, isShown, one } from "../page.js";

const isCut = (it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth + 1;

export function fitNotes() {
  all(".cloth [data-short]").forEach(shorten);
  all("#since").filter(isShown).forEach(foldSince);
  all("#goal").forEach(foldGoal);
}

/** A note gives way to the few words that it has in `data-short`. */
function shorten(note) {
  note.classList.remove("short");
  note.classList.toggle("short", isCut(note));
}

/** Keeps as many of the latest turns as fit whole, so that each starts with its player's name. */
function foldSince(since) {
  const [list, turns] = [one("ol", since), all("li", since)];
  for (const turn of turns) turn.hidden = false;
  since.classList.remove("folded");
  if (since.matches(".unfolded") || !(isCut(list) || isCut(since))) return;
  since.classList.add("folded");
  for (const turn of turns) turn.hidden = isCut(list);
}

/** A list first calls a lone partner "partner", and then shows only its title. */
function foldGoal(goal) {
  goal.classList.remove("unnamed", "folded");
  for (const step of ["unnamed", "folded"]) if (isCut(goal)) goal.classList.add(step);
}
