// Cards that the browser draws for itself, from their codes.

import { make } from "../page.js";

const INDICES = { T: "10", X: "Jk" };

/** With no code, returns a card's back. */
export function cardOf(code) {
  const card = make("b", code ? "card" : "card back", code && (INDICES[code[0]] ?? code[0]));
  if (code) card.dataset.card = code;
  return card;
}
