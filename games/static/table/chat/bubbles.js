// What someone has just said, for a few seconds, beside their place. A tap goes through it.

import { all, isShown, make, one } from "../page.js";

const SHORTEST_MS = 5000;
const LONGEST_MS = 10000;
const MS_A_LETTER = 60;
const FADE_MS = 300;
const EDGE = 6;
const TAIL = 10;
const STEP = 12;
const WIDTHS_EM = [17, 11, 8]; // A narrower bubble may fit beside its speaker where a wide one cannot.
const FOLLOW_EVERY_MS = 250; // Places move as their cards are fitted, and as the cloth scrolls.

const COST_OF_COVERING = {
  "#table :is(.picture, .who, #hand, .guide, .controls button)": 1000,
  "#table :is(.others .group, .holding, .score)": 100,
  "#table .heap": 10,
  "#table :is(.own .group, .tool, #latest, #since)": 1,
};
const COST_OF_A_PIXEL_AWAY = 200;
const COST_OF_COVERING_ANOTHER = 100;

let again = null;

const boxes = (selector) => all(selector).filter(isShown).map((it) => it.getBoundingClientRect());
const between = (low, value, high) => Math.max(low, Math.min(value, high));

/** A speaker has one bubble at a time. Someone who has left has no place, and so none. */
export function show({ id, seat, name, text, is_reaction: isReaction }) {
  if (seat === null) return;
  one(`.bubble[data-speaker="${seat}"]`)?.remove();
  const bubble = make("p", isReaction ? "bubble reaction" : "bubble");
  Object.assign(bubble.dataset, { speaker: seat, message: id });
  bubble.append(make("bdi", "speaker", name), Object.assign(make("span", "", text), { dir: "auto" }));
  one("#bubbles").append(bubble);
  paint();
  const delay = Math.min(SHORTEST_MS + MS_A_LETTER * text.length, LONGEST_MS);
  bubble.animate({ opacity: [1, 0] }, { delay, duration: FADE_MS }).onfinish = () => bubble.remove();
}

/** Some moves are words, such as a question to a partner. */
export function showMove({ seat, said }) {
  if (said) show({ id: "", seat, name: one(`#seat-${seat} bdi`).textContent, text: said });
}

/** A message that has since been hidden, or its speaker muted, goes at once. */
export function keepOnly(lines) {
  const ids = ["", ...lines.map(({ id }) => String(id))];
  for (const bubble of all(".bubble")) if (!ids.includes(bubble.dataset.message)) bubble.remove();
}

export function paint() {
  if (!one("#result").hidden) for (const bubble of all(".bubble[data-message='']")) bubble.remove();
  const showing = all(".bubble");
  if (!showing.length) return;
  const costly = Object.entries(COST_OF_COVERING).flatMap(([selector, cost]) =>
    boxes(selector).map((box) => ({ box, cost })),
  );
  for (const bubble of showing) {
    const cost = (spot) =>
      costly.reduce((sum, it) => sum + it.cost * overlap(spot, it.box), spot.away * COST_OF_A_PIXEL_AWAY);
    const [spot] = widthsFor(bubble)
      .flatMap((ems) => spotsFor(narrowed(bubble, ems)).map((it) => ({ ...it, ems })))
      .map((it) => ({ ...it, cost: cost(it) }))
      .sort((a, b) => a.cost - b.cost);
    costly.push({ box: spot, cost: COST_OF_COVERING_ANOTHER });
    narrowed(bubble, spot.ems).style.setProperty("--away", `${spot.away}px`);
    bubble.dataset.tail = tailOf(spot, bubble.dataset.speaker);
    bubble.style.setProperty("--tail-at", `${spot.tailAt}px`);
    Object.assign(bubble.style, { left: `${spot.left}px`, top: `${spot.top}px` });
  }
  clearTimeout(again);
  again = setTimeout(paint, FOLLOW_EVERY_MS);
}

function narrowed(bubble, ems) {
  bubble.style.setProperty("--widest", `${ems}em`);
  return bubble;
}

/** The widest, and each narrower width that cuts off no word. */
function widthsFor(bubble) {
  const isWhole = (ems) =>
    [...narrowed(bubble, ems).children].every((it) => it.scrollHeight <= it.clientHeight + 2);
  return [WIDTHS_EM[0], ...WIDTHS_EM.slice(1).filter(isWhole)];
}

const shared = (a, b, start, length) =>
  Math.max(0, Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]));
const overlap = (a, b) => shared(a, b, "left", "width") * shared(a, b, "top", "height");

/** On each side of the speaker, and by steps further off. With no speaker in view, from the top down. */
function spotsFor(bubble) {
  const table = one("#table").getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const spot = (left, top, tail, away = 0) => ({
    left: between(table.left + EDGE, left, table.right - width - EDGE),
    top: between(EDGE, top, innerHeight - height - EDGE),
    ...{ width, height, tail, away },
  });
  const steps = Array.from({ length: innerHeight / STEP }, (_, step) => step * STEP);
  const seat = `#seat-${bubble.dataset.speaker}`;
  const edges = boxes(`${seat} :is(.picture, .who, .score)`);
  const [face] = edges;
  if (!face || face.top < 0 || face.bottom > innerHeight) {
    return steps.map((top) => spot(table.left + (table.width - width) / 2, top, "none", top));
  }
  const edge = (name, furthest) => furthest(...edges.map((it) => it[name]));
  const [x, y] = [face.left + face.width / 2, face.top + face.height / 2];
  const [above, below] = [edge("top", Math.min) - TAIL - height, edge("bottom", Math.max) + TAIL];
  const [toLeft, toRight] = [edge("left", Math.min) - TAIL - width, edge("right", Math.max) + TAIL];
  const upright = [x - width / 2, x - 2 * TAIL, x + 2 * TAIL - width]
    .flatMap((left) => steps.flatMap((by) => [spot(left, above - by, "down", by), spot(left, below + by, "up", by)]))
    .map((it) => ({ ...it, tailAt: between(2 * TAIL, x - it.left, width - 2 * TAIL) }));
  const beside = steps
    .flatMap((by) => [spot(toRight + by, y - height / 2, "left", by), spot(toLeft - by, y - height / 2, "right", by)])
    .map((it) => ({ ...it, tailAt: between(2 * TAIL, y - it.top, height - 2 * TAIL) }));
  const aslant = [toRight, toLeft].flatMap((left) => steps.map((by) => spot(left, y + by, "none", by + height)));
  return [...upright, ...beside, ...aslant];
}

/** A tail must not point at someone who sits between the bubble and its speaker. */
function tailOf({ left, top, width, height, tail, tailAt, away }, speaker) {
  const way = {
    up: { left: left + tailAt - TAIL, top: top - away - TAIL, width: 2 * TAIL, height: away },
    down: { left: left + tailAt - TAIL, top: top + height + TAIL, width: 2 * TAIL, height: away },
    left: { left: left - away - TAIL, top: top + tailAt - TAIL, width: away, height: 2 * TAIL },
    right: { left: left + width + TAIL, top: top + tailAt - TAIL, width: away, height: 2 * TAIL },
  }[tail];
  const rest = boxes(`#table :is(.picture, .who):not(#seat-${speaker} *), .bubble:not([data-speaker="${speaker}"])`);
  return way && !rest.some((it) => overlap(way, it)) ? tail : "none";
}
