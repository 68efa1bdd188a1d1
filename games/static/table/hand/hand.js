// The player's hand: what is selected, what is staged and what is new.
// A card's key is its code and which copy it is, so a selection outlives the nodes that show it.

import { fit, isStacked, sort } from "./hand-layout.js";
import { all, make, one } from "../page.js";

let selected = []; // Keys, in the order tapped.
let held = []; // Codes of the cards that are staged.
let brought = []; // Codes that the player's last move brought, where the server marks none.

const cards = (root = one("#hand")) => (root ? all(".card", root) : []);
const free = (root) => cards(root).filter((card) => !card.hidden);
const keyOf = (card) => card.dataset.key;
const isSelected = (card) => selected.includes(keyOf(card));

/** A different card from `among` for each code. */
function matching(codes, among) {
  const left = [...among];
  return codes.flatMap((code) => {
    const place = left.findIndex((card) => card.dataset.card === code);
    return place < 0 ? [] : left.splice(place, 1);
  });
}

export const codes = () => cards().map((card) => card.dataset.card);
export const selection = () => selected.map((key) => key.slice(0, 2));

export function select(wanted) {
  selected = matching(wanted, free()).map(keyOf);
}

export function hold(staged) {
  if (staged.join() === held.join()) return;
  held = staged;
  paint();
}

/** Returns a function that restores the current selection. */
export function remember() {
  const keys = [...selected];
  return () => (selected = keys);
}

export function markNewSince(before) {
  const old = matching(before, cards());
  brought = cards().flatMap((card) => (old.includes(card) ? [] : [card.dataset.card]));
}

/** On a stack each tap takes one more card, and one past the last puts them all back. */
export function tapCard(card) {
  const alike = isStacked() ? free(card.parentNode) : [card];
  const another = alike.find((it) => !isSelected(it));
  if (another) selected.push(keyOf(another));
  else deselect(alike);
}

export function tapRank(button) {
  const alike = free(button.parentNode);
  if (alike.every(isSelected)) deselect(alike);
  else selected.push(...alike.filter((card) => !isSelected(card)).map(keyOf));
}

/** Adds a card to the selection, or a whole rank for its "All". A stack adds one card. */
export function pickUp(handle) {
  const alike = free(handle.parentNode);
  if (handle.matches(".all")) {
    if (!alike.every(isSelected)) tapRank(handle);
  } else if (!(isStacked() ? alike : [handle]).some(isSelected)) tapCard(handle);
}

export const chosenCards = () => free().filter(isSelected);

function deselect(some) {
  const keys = some.map(keyOf);
  selected = selected.filter((key) => !keys.includes(key));
}

/** Call after the cards, or the room for them, have changed. */
export function paint() {
  const hand = one("#hand");
  if (!hand) return;
  sort(hand);
  giveKeys();
  const hidden = new Set(matching(held, cards()));
  for (const card of cards()) card.toggleAttribute("hidden", hidden.has(card));
  for (const group of hand.children) paintRank(group);
  fit(hand);
  hand.toggleAttribute("data-pans", pans(hand) || pans(hand.parentNode));
  paintChoice();
}

/** Whether a finger on a card may be needed to scroll the hand. */
const pans = (area) =>
  /auto|scroll/.test(getComputedStyle(area).overflow) &&
  (area.scrollWidth > area.clientWidth + 1 || area.scrollHeight > area.clientHeight + 1);

/** Call after a tap. To be quick on an old tablet, it measures nothing and writes only changes. */
export function paintChoice() {
  const hand = one("#hand");
  if (!hand) return;
  const [shown, stacked] = [free(), isStacked()];
  const keys = new Set(shown.map(keyOf));
  selected = selected.filter((key) => keys.has(key));
  const marks = one("#fresh").dataset.cards?.split(" ") ?? brought;
  const fresh = matching(marks, shown.reverse());
  for (const group of hand.children) {
    const alike = free(group);
    paintCount(group, alike);
    for (const card of alike) paintCard(card, stacked ? alike : [card], fresh);
  }
}

function write(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function giveKeys() {
  const copies = {};
  for (const card of cards()) {
    const code = card.dataset.card;
    copies[code] = (copies[code] ?? 0) + 1;
    write(card, "data-key", code + copies[code]);
  }
}

function paintRank(group) {
  const alike = free(group);
  group.hidden = alike.length === 0;
  paintCount(group, alike);
  for (const card of cards(group)) card.classList.toggle("under", card !== alike[0]);
  const whole = one(".all", group);
  if (!whole) return;
  whole.hidden = alike.length < 2;
  write(whole, "data-key", `all-${keyOf(cards(group)[0])}`);
  write(whole, "aria-label", whole.getAttribute("aria-label").replace(/\d+/, alike.length));
}

function paintCount(group, alike) {
  const chosen = alike.filter(isSelected).length;
  write(group, "data-count", chosen && alike.length > 1 ? `${chosen}/${alike.length}` : alike.length);
  const whole = one(".all", group);
  if (whole) write(whole, "aria-pressed", chosen === alike.length);
}

/** `stack` is every card that this one stands for. */
function paintCard(card, stack, fresh) {
  const chosen = stack.filter(isSelected).length;
  const isFresh = stack.some((it) => fresh.includes(it));
  const [name] = card.getAttribute("aria-label").split(",");
  const count = stack.length > 1 ? `, stack of ${stack.length}, ${chosen} chosen` : "";
  card.classList.toggle("fresh", isFresh);
  if (!isFresh) one("small", card)?.remove();
  else if (!one("small", card)) card.append(make("small", "", "new"));
  write(card, "aria-pressed", chosen > 0);
  write(card, "aria-label", name + count + (isFresh ? ", new" : ""));
}
