// The line that says what to do next, and the questions that come before a move.

import { isMyTurn, one } from "./page.js";

let advice = ""; // From the latest preview.
let remark = null; // A refusal or a hint. It stays until the player does something else.

export function advise(text) {
  advice = text;
  paint();
}

/** `tone` is "refusal" or "hint". */
export function remarkOn(text, tone = "refusal") {
  remark = { text, tone };
  paint();
}

export function forgetRemark() {
  remark = null;
  paint();
}

export function withdraw(text) {
  if (remark?.text === text) forgetRemark();
}

export function paint() {
  const text = remark?.text ?? advice;
  const line = one("#advice");
  if (line.textContent !== text) line.textContent = text;
  one(".guide").dataset.tone = remark?.tone ?? (isMyTurn() ? "turn" : "waiting");
  one("#prompt").hidden = text !== "";
}

/** Resolves to whether the player said yes. */
export function confirmed({ text, yes }) {
  const dialog = one("#question");
  one("p", dialog).textContent = text;
  one("[value=yes]", dialog).textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
