// How the hand lies in its tray: which way it is sorted, how large its cards are, and whether it stacks.
// The tray has one height, or on a phone two, so that little above it moves as cards come and go.

import { all, one, prefers } from "../page.js";

const TARGET = 44;
const LARGE_CARD = 60;
const WIDEST_CARD = 140;
const TALL = 1.4; // A card's height, in widths.
const SHOWING = 0.58; // How much of a card's width its neighbour leaves in view.
const UNDER_ALL = 30; // What a rank's "All" button adds to a row. It laps over the cards too.
const BETWEEN_ROWS = 2;
const INSET_STEP = 8;
const FAN = { drop: 10, margin: 14, gap: 2, widestTurn: 7, turnEach: 3.5 }; // Pixels, and degrees.

/** Whether each rank shows as one stack, which gives a card for each tap. */
export const isStacked = () => one(".tray").classList.contains("stacked");

/** The nodes move, so that the keyboard and a screen reader meet them in the order shown. */
export function sort(hand) {
  if (hand.hasAttribute("data-reversed") === prefers("high-first")) return;
  hand.append(...[...hand.children].reverse());
  hand.toggleAttribute("data-reversed");
}

/** Staged cards count as if they were still there, so the rest keep their size. */
export function fit(hand) {
  size(hand);
  if (one(".tray").classList.contains("fanned")) fan(hand);
}

function size(hand) {
  const tray = one(".tray");
  const ranks = [...hand.children].map((group) => all(".card", group).length);
  const wishes = { large: prefers("large-cards") || prefers("easy-to-see"), spread: prefers("never-stack") };
  const fitted = JSON.stringify([ranks, wishes, innerWidth, innerHeight]);
  if (tray.dataset.fitted === fitted) return;
  tray.style.minHeight = "";
  tray.style.removeProperty("--hand-inset");
  makeSnug(tray, hand, ranks, wishes);
  const room = roomIn(hand);
  const flat = bestWay(ranks, room, wishes, hand.querySelector(".all") !== null);
  const way = (!wishes.large && fanned(ranks, room, flat)) || flat;
  tray.classList.toggle("fanned", way !== flat);
  tray.classList.toggle("stacked", way.stacked);
  tray.classList.toggle("one-all", way.all === "one");
  for (const name of ["width", "height", "step", "gap", "row"]) {
    tray.style.setProperty(`--hand-${name}`, `${way[name]}px`);
  }
  tray.style.setProperty("--hand-inset", `${insetOf(way, room)}px`);
  const lacking = way.rows * way.row - room.height;
  if (lacking > 0) tray.style.minHeight = `min(45vh, ${tray.offsetHeight + lacking}px)`;
  tray.dataset.fitted = fitted;
}

/** For when the tray has changed size with no window resize. */
export function refit() {
  if (!one("#hand")) return;
  delete one(".tray").dataset.fitted;
  fit(one("#hand"));
}

/** Shrinks the tray for a small hand, unless the next draw would make it grow again. */
function makeSnug(tray, hand, ranks, { large }) {
  const expected = tray.classList.contains("snug") ? ranks : [...ranks, 1, 1];
  tray.classList.add("snug");
  const tried = layOut(expected, roomIn(hand), { all: "each" }, large ? LARGE_CARD : TARGET);
  tray.classList.toggle("snug", tried.fits && tried.rows === 1);
}

function roomIn(hand) {
  const { paddingTop, paddingLeft } = getComputedStyle(hand);
  return {
    width: hand.offsetWidth - 2 * parseFloat(paddingLeft),
    height: hand.offsetHeight - parseFloat(paddingTop),
  };
}

/** The first layout that fits, at its widest card size. If none fits, the last at its smallest. */
function bestWay(ranks, room, wishes, hasAll) {
  const ways = (hasAll ? ["each", "one"] : ["none"]).flatMap((all) =>
    (hasAll && !wishes.spread ? [false, true] : [false]).map((stacked) => ({ all, stacked })),
  );
  const filling = Math.floor((room.height * 0.9) / TALL);
  const widest = wishes.large ? filling : Math.min(filling, WIDEST_CARD);
  for (const least of wishes.large ? [LARGE_CARD, TARGET] : [TARGET]) {
    for (const way of ways) {
      for (let width = Math.max(least, widest); width >= least; width--) {
        const tried = layOut(ranks, room, way, width);
        if (tried.fits) return tried;
      }
    }
  }
  return layOut(ranks, room, ways.at(-1), TARGET);
}

/** One row of large cards is held in a fan, if it has room to curve. */
function fanned(ranks, room, flat) {
  if (flat.rows > 1 || flat.stacked) return null;
  const inside = { width: room.width - 2 * FAN.margin, height: room.height - FAN.drop };
  for (let width = flat.width; width >= Math.max(LARGE_CARD, flat.width * 0.88); width--) {
    const tried = layOut(ranks, inside, flat, width, FAN.gap);
    if (tried.fits && tried.rows === 1) return { ...tried, row: tried.row + FAN.drop };
  }
  return null;
}

/** Turns and lowers each card by how far it is from the middle, which runs from -1 to 1. */
function fan(hand) {
  const cards = all(".card:not([hidden])", hand);
  const half = Math.max((cards.length - 1) / 2, 1);
  const widest = Math.min(FAN.widestTurn, half * FAN.turnEach);
  cards.forEach((card, place) => {
    const out = (place - (cards.length - 1) / 2) / half;
    card.style.setProperty("--turn", `${widest * out}deg`);
    card.style.setProperty("--drop", `${(FAN.drop - 3) * out * out}px`);
  });
}

function layOut(ranks, room, way, width, widestGap = 10) {
  const step = Math.max(TARGET, Math.round(width * SHOWING));
  const gap = Math.max(1, Math.min(widestGap, Math.floor((width - TARGET) / 4) + 1));
  const widths = ranks.map((size) => width + (way.stacked ? 0 : size - 1) * step);
  const rows = rowsOf(way.all === "one" ? [...widths, TARGET] : widths, room.width, gap);
  const below = way.all === "each" ? UNDER_ALL : BETWEEN_ROWS;
  const shortest = way.all === "each" ? 2 * TARGET - UNDER_ALL : TARGET;
  const least = Math.max(shortest, width > TARGET + 4 ? width * 1.25 : 0);
  const most = Math.min(Math.round(width * TALL), Math.floor(room.height / rows) - below);
  const height = Math.max(most, shortest);
  const fits = most >= least && widths.every((it) => it <= room.width);
  return { ...way, widths, width, height, step, gap, rows, row: height + below, fits };
}

/** Padding that evens out the rows' lengths, leaving room for an "All" button in the corner. */
function insetOf({ widths, rows, gap, all, fits }, room) {
  if (rows === 1 || all === "one" || !fits) return 0;
  const holds = (span) => span >= Math.max(...widths) && rowsOf(widths, span, gap) === rows;
  let inset = 0;
  while (holds(room.width - 2 * (inset + INSET_STEP) - 1)) inset += INSET_STEP;
  return inset;
}

/** Works out the rows as flexbox would wrap them. A rank wider than a row wraps too. */
function rowsOf(widths, room, gap) {
  let [rows, used] = [0, Infinity];
  for (const width of widths) {
    if (used + gap + width <= room) used += gap + width;
    else [rows, used] = [rows + Math.ceil(width / room), width];
  }
  return Math.max(rows, 1);
}
