// Short animations over the table: a flying card, a cheer, and sparks.

import { cardOf } from "../hand/faces.js";
import { make, one } from "../page.js";
import { sound } from "./sound.js";

export const FLIGHT_MS = 480;
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const CHEER_MS = 2000;
const SPARKS = 14;
const CARD_PX = 64; // As #air draws a card. It grows or shrinks on its way, to suit each end.

export function spotOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const size = element.matches(".card") ? width : Math.min(width, height / 1.4, CARD_PX);
  return { x: left + width / 2, y: top + height / 2, size };
}

const at = ({ x, y, size = CARD_PX }) =>
  `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${size / CARD_PX})`;

function passing(element, frames, timing) {
  one("#air").append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

/** With no code, the card flies face down. */
export function fly(code, from, to, delay) {
  const frames = [
    { transform: `${at(from)} rotate(-8deg)`, opacity: 1 },
    { transform: `${at(to)} rotate(3deg)`, opacity: 1, offset: 0.85 },
    { transform: `${at(to)} rotate(0deg)`, opacity: 0 },
  ];
  passing(cardOf(code), frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
}

/** A few words beside `element`, on the side that is nearer the middle of the screen. */
export function cheer(words, element) {
  const { x, y } = spotOf(element);
  const aside = (element.offsetHeight / 2 + 32) * (y < innerHeight / 3 ? 1 : -1);
  const margin = Math.min(150, innerWidth / 2);
  const spot = at({ x: Math.min(Math.max(x, margin), innerWidth - margin), y: y + aside });
  const frames = { transform: [spot, spot], opacity: [0, 1, 1, 1, 1, 1, 1, 0] };
  passing(make("p", "cheer", words), frames, CHEER_MS);
  sparkle({ x, y }, FLIGHT_MS);
}

export function celebrate(element, delay = 0) {
  sound("cheer");
  const { x, y } = spotOf(element);
  sparkle({ x, y }, delay);
}

/** The pack is thrown in the air, for the end of a game. */
export function showerCards() {
  if (stillness.matches) return;
  const between = (least, most) => least + (most - least) * Math.random();
  for (const code of [..."AKQJT"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit))) {
    const top = { x: between(0, innerWidth), y: -CARD_PX, size: between(32, 52) };
    const bottom = { ...top, x: top.x + between(-90, 90), y: innerHeight + CARD_PX };
    const transform = [top, bottom].map((spot) => `${at(spot)} rotate(${between(-200, 200)}deg)`);
    const timing = { duration: between(1400, 2200), delay: between(0, 800), easing: "ease-in" };
    passing(cardOf(code), { transform, opacity: [1, 1] }, timing);
  }
}

function sparkle(spot, delay) {
  if (stillness.matches) return;
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (2 * Math.PI * spark) / SPARKS;
    const reach = 90 + 60 * Math.random();
    const end = { x: spot.x + 1.4 * reach * Math.cos(angle), y: spot.y + reach * Math.sin(angle) };
    const frames = { transform: [at(spot), `${at(end)} rotate(200deg)`], opacity: [1, 1, 0] };
    passing(make("i", "spark"), frames, { duration: 1100, delay, easing: "ease-out" });
  }
}
