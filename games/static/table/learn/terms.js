// For a beginner: the game's own terms are underlined, and a tap on one gives its meaning.

import { all, isLesson, make, onTap, one, prefers } from "../page.js";

const PLACES = "#prompt, #advice, #heading > span, #goal li, #goal-title, #result dt";

const entries = new Map(
  all("#meanings dt").flatMap((term) => term.dataset.spellings.split("|").map((it) => [it, term])),
);
const longestFirst = [...entries.keys()].sort((a, b) => b.length - a.length);
// Words in quotes name a button.
const TERM = new RegExp(`“[^”]*”|\\b(${longestFirst.map(literal).join("|")})\\b`, "gi");

let marked = false;

function literal(text) {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

onTap(".term", explain);

function explain(word) {
  const term = entries.get(word.textContent.toLowerCase());
  one("#meaning h2").textContent = term.textContent;
  one("#meaning p").textContent = term.nextElementSibling.textContent;
  one("#meaning").showModal();
}

export function paint() {
  const wanted = entries.size > 0 && (prefers("explain-terms") || isLesson);
  if (wanted) all(PLACES).forEach(mark);
  else if (marked) all(".term").forEach((word) => word.replaceWith(word.textContent));
  marked = wanted;
}

/** Skips players' names, and "the stock" in "tap the stock", where people would tap the words. */
function mark(place) {
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (text.parentNode.closest(".term, bdi, b, .visually-hidden")) continue;
    const found = [...text.data.matchAll(TERM)].filter((it) => it[1] && !isToBeTapped(it));
    for (const { 0: spelling, index } of found.reverse()) {
      const plain = text.splitText(index);
      plain.splitText(spelling.length);
      const word = make("u", "term", spelling);
      word.setAttribute("role", "button");
      word.setAttribute("aria-haspopup", "dialog");
      word.tabIndex = -1; // Keyboard users have the list of terms in the panel.
      plain.replaceWith(word);
    }
  }
}

const isToBeTapped = ({ input, index }) =>
  /\b(tap|then|take) (the|a|a glowing) $/i.test(input.slice(0, index));
