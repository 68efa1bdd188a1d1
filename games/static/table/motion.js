// Cards that travel to where they go, and small celebrations. The table is already right underneath.

import { all, isShown, make, mySeat, one } from "./page.js";
import { sound } from "./sound.js";

const FLIGHT_MS = 480;
const BETWEEN_CARDS_MS = 70;
const CHEER_MS = 2000;
const SPARKS = 14;
const INDICES = { T: "10", X: "Jk" };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const sideOf = (seat) => one(`#seat-${seat}`).closest(".side");
const booksOf = (seat) => all(".laid .book", sideOf(seat));
const labelOf = (book) => book.getAttribute("aria-label");

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Call before a move is drawn. The result acts the move out, once it has been. */
export function prepare(line) {
  const before = booksOf(line.seat).map(labelOf);
  const leaving = all("#hand .card[aria-pressed=true]").filter(isShown).map(centre);
  return () => {
    sound(line.cheer ? "cheer" : "card");
    if (document.hidden || !isShown(one(".board"))) return;
    if (line.cheer) cheer(line);
    if (stillness.matches) return;
    const changed = booksOf(line.seat).filter((book) => !before.includes(labelOf(book)));
    for (const book of changed) bounce(book);
    flyAll(line, changed, leaving);
  };
}

function flyAll({ seat, flights = [] }, changedBooks, leaving) {
  const own = seat === mySeat();
  const places = {
    stock: [one("#stock .card")],
    pile: [one("#pile .card")],
    books: changedBooks.length ? changedBooks : [sideOf(seat)],
    seat: own ? all("#hand .fresh").filter(isShown) : [one(`#seat-${seat}`)],
  };
  if (!places.seat.length) places.seat = [one("#hand")];
  let delay = 0;
  for (const [from, to, codes] of flights) {
    const starts = own && from === "seat" && leaving.length ? leaving : places[from].map(centre);
    const ends = places[to].map(centre);
    codes.forEach((code, place) => {
      fly(code, starts[place % starts.length], ends[place % ends.length], delay);
      delay += BETWEEN_CARDS_MS;
    });
  }
}

function fly(code, from, to, delay) {
  const card = make("b", code ? "card" : "card back", code && (INDICES[code[0]] ?? code[0]));
  if (code) card.dataset.card = code;
  const frames = [
    { transform: at(from), opacity: 1 },
    { transform: `${at(to)} rotate(4deg)`, opacity: 1, offset: 0.85 },
    { transform: at(to), opacity: 0 },
  ];
  passing(card, frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
}

const at = ({ x, y }) => `translate(${x}px, ${y}px) translate(-50%, -50%)`;

function passing(element, frames, timing) {
  one("#air").append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

function bounce(book) {
  const frames = { transform: ["none", "scale(1.18)", "none"] };
  book.animate(frames, { duration: 320, delay: FLIGHT_MS * 0.75 });
}

function cheer({ seat, cheer: words }) {
  const { x, y } = centre(sideOf(seat));
  const margin = Math.min(150, innerWidth / 2);
  const spot = { x: Math.min(Math.max(x, margin), innerWidth - margin), y: Math.max(y, 80) };
  const frames = { transform: [at(spot), at(spot)], opacity: [0, 1, 1, 1, 1, 1, 1, 0] };
  passing(make("p", "cheer", words), frames, CHEER_MS);
  sparkle(spot);
}

export function celebrate(element) {
  sound("cheer");
  sparkle(centre(element));
}

function sparkle(spot) {
  if (stillness.matches) return;
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (2 * Math.PI * spark) / SPARKS;
    const reach = 90 + 60 * Math.random();
    const end = { x: spot.x + 1.4 * reach * Math.cos(angle), y: spot.y + reach * Math.sin(angle) };
    const frames = { transform: [at(spot), `${at(end)} rotate(200deg)`], opacity: [1, 1, 0] };
    passing(make("i", "spark"), frames, { duration: 1100, easing: "ease-out" });
  }
}
