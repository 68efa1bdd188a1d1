// For a beginner: what each card in the hand, and on the pile, is worth at this table.

import { all, isLesson, make, one, prefers } from "../page.js";

const listed = one("#card-points").dataset.points.trim();
const POINTS = Object.fromEntries(listed.split(" ").map((pair) => pair.split(":")));

let shown = false;

export function paint() {
  const wanted = prefers("show-points") || isLesson;
  if (!wanted && !shown) return;
  shown = wanted;
  for (const card of all("#hand .card, #piles .heap > .card[data-card]")) {
    const worth = wanted && POINTS[card.dataset.card]?.replace("-", "−");
    if (one(".points", card)?.textContent === worth) continue;
    one(".points", card)?.remove();
    card.removeAttribute("aria-description");
    if (!worth) continue;
    card.append(make("u", "points", worth));
    card.setAttribute("aria-description", `${worth} ${worth === "1" ? "point" : "points"}`);
  }
}
