// The line that says what to do next, and the questions that come before a move.

import { isMyTurn, one } from "../page.js";
import * as terms from "../learn/terms.js";

const READING_MS = 4000;

let advice = ""; // From the latest preview.
let remark = null; // A refusal or a hint. It stays until the player, or the table, moves on.
let note = ""; // What has become of staged cards. It stays until the player moves on.

export function setNote(text) {
  note = text;
  paint();
}

export function advise(text) {
  advice = text;
  paint();
}

/** `tone` is "refusal" or "hint". */
export function remarkOn(text, tone = "refusal") {
  remark = { text, tone, at: performance.now() };
  paint();
}

export function forgetRemark() {
  remark = null;
  paint();
}

/** The table has moved on. A remark about that very change is left long enough to be read. */
export function outdateRemark() {
  if (!remark) return;
  const old = remark;
  const left = READING_MS - (performance.now() - old.at);
  if (left <= 0) forgetRemark();
  else setTimeout(() => remark === old && forgetRemark(), left);
}

export function withdraw(text) {
  if (remark?.text === text) forgetRemark();
}

export function paint() {
  const said = one("#result").hidden ? (remark?.text ?? advice) : "";
  const text = note ? `${note} ${said || one("#prompt").textContent}` : said;
  const line = one("#advice");
  if (line.textContent !== text) line.textContent = text;
  one(".guide").dataset.tone = remark?.tone ?? (isMyTurn() ? "turn" : "waiting");
  one("#prompt").hidden = text !== "";
  terms.paint();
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
