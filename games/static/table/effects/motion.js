// Animations of play: the deal, moving cards, a reserve picked up, a group closed.
// The table underneath is already up to date, so nothing here is needed to play.

import { FLIGHT_MS, cheer, fly, spotOf, stillness } from "./flying-cards.js";
import { addresses, all, isShown, mySeat, one, tabMemory, version } from "../page.js";
import { sound } from "./sound.js";

const BETWEEN_CARDS_MS = 70;
const DEAL_MS = 900;
const CARDS_SEEN_DEALT = 5;
const CARDS_SEEN_OF_A_RESERVE = 6;
const DEALT = `dealt:${addresses.socket}`;

const placeOf = (seat) => one(`#table .place[data-seat="${seat}"]`);
const groupsOf = (seat) => all(`#laid-${placeOf(seat).dataset.side} .group:not(.new)`);
const labelOf = (group) => group.getAttribute("aria-label");
const firstShown = (...elements) => elements.find((it) => it && isShown(it));
const isWatched = () => !document.hidden && isShown(one(".cloth"));
const isOfThisRound = (line) => line.version > Number(one("#heading").dataset.firstVersion);

function handOf(seat) {
  const place = placeOf(seat);
  return seat === mySeat() ? one("#hand") : firstShown(one(".backs", place), one(".picture", place));
}

function reserveOf(seat) {
  const own = seat === mySeat() ? one("#goal .reserve .card") : null;
  return firstShown(own, one(".reserve .card", placeOf(seat)));
}

/** Call before drawing a move. Returns a function that animates it, to call afterwards. */
export function prepare(line) {
  const before = groupsOf(line.seat).map(labelOf);
  const leaving = all("#hand .card[aria-pressed=true]").filter(isShown).map(spotOf);
  const reserve = reserveOf(line.seat) && spotOf(reserveOf(line.seat));
  return () => {
    sound(line.cheer ? "cheer" : "card");
    if (!isWatched() || !isOfThisRound(line)) return;
    const changed = groupsOf(line.seat).filter((it) => !before.includes(labelOf(it)) && isShown(it));
    const closed = changed.find((group) => group.matches(".closed"));
    if (line.cheer) cheer(line.cheer, closed ?? placeOf(line.seat));
    if (stillness.matches) return;
    for (const it of changed) (line.cheer && it.matches(".closed") ? squareUp : bounce)(it);
    const landed = flyAll(line, changed, leaving);
    if (reserve && !reserveOf(line.seat)) pickUpReserve(line.seat, reserve, landed);
  };
}

/** Returns how long it is until the last card sets off. */
function flyAll({ seat, flights = [] }, changedGroups, leaving) {
  const own = seat === mySeat();
  const fresh = own ? all("#hand .fresh").filter(isShown) : [];
  const places = {
    stock: [one("#stock .card")],
    pile: [one("#pile .card")],
    seat: fresh.length ? fresh : [handOf(seat)],
  };
  const laid = changedGroups.length ? changedGroups.map((it) => one(".card", it)) : [placeOf(seat)];
  const spotsOf = (name) => (places[name] ?? laid).map(spotOf);
  let delay = 0;
  for (const [from, to, codes] of flights) {
    const starts = own && from === "seat" && leaving.length ? leaving : spotsOf(from);
    const ends = spotsOf(to);
    codes.forEach((code, place) => {
      fly(code, starts[place % starts.length], ends[place % ends.length], delay);
      delay += BETWEEN_CARDS_MS;
    });
  }
  return delay;
}

function bounce(group) {
  const frames = { transform: ["none", "scale(1.12)", "none"] };
  one(".card", group).animate(frames, { duration: 320, delay: FLIGHT_MS * 0.75 });
}

/** Animates a group's closing: its cards square up from a fan, and its label appears. */
function squareUp(group) {
  const timing = { duration: 420, delay: FLIGHT_MS, easing: "ease-in", fill: "backwards" };
  const cards = all("[data-card]", group).slice(-7);
  cards.forEach((card, place) => {
    const turn = (place - (cards.length - 1) / 2) * 9;
    card.animate([{ transform: `translateX(${turn}%) rotate(${turn}deg)`, offset: 0 }], timing);
  });
  const stamp = { transform: ["scale(2.2)", "none"], opacity: [0, 1] };
  one("small", group).animate(stamp, { ...timing, duration: 220, delay: FLIGHT_MS + 420 });
}

function pickUpReserve(seat, from, delay) {
  for (let card = 0; card < CARDS_SEEN_OF_A_RESERVE; card++) {
    fly("", from, spotOf(handOf(seat)), delay + card * BETWEEN_CARDS_MS);
  }
  if (seat === mySeat()) turnUpHand(delay + FLIGHT_MS / 2, FLIGHT_MS);
}

/** The cards keep their positions during this animation, so they can still be tapped. */
function turnUpHand(delay, over) {
  const cards = all("#hand .card").filter(isShown);
  cards.forEach((card, place) => {
    const timing = { duration: 200, delay: delay + (over * place) / cards.length };
    card.animate({ opacity: [0, 1] }, { ...timing, fill: "backwards" });
  });
}

/** The deal is shown once in a tab, when a round is first seen and is at most a turn or so old. */
export function paint() {
  const { firstVersion } = one("#heading").dataset;
  if (!isWatched() || tabMemory.get(DEALT) === firstVersion) return;
  tabMemory.set(DEALT, firstVersion);
  const seats = all("#table .place[data-seat]").map((place) => Number(place.dataset.seat));
  if (stillness.matches || version() - firstVersion >= seats.length) return;
  const [stock, hands] = [spotOf(one("#stock .card")), seats.map(handOf).map(spotOf)];
  const cards = CARDS_SEEN_DEALT * seats.length;
  for (let card = 0; card < cards; card++) {
    fly("", stock, hands[card % seats.length], (DEAL_MS * card) / cards);
  }
  for (const lot of all(".others .holding")) {
    lot.animate({ opacity: [0, 0, 1] }, DEAL_MS);
  }
  turnUpHand(FLIGHT_MS * 0.8, DEAL_MS);
  sound("deal");
}
