// After each answer the server draws the questions and the rule sheet again. No rule is known here.

import * as draft from "./form-draft.js";
import { answerMissedBy, keepingStill, released } from "./scroll-anchor.js";
import { showChanges } from "./sheet-changes.js";

const PAUSE_IN_TYPING_MS = 500;
const NUMBERS = ".question input[type=text]";
const form = document.getElementById("setup");
const byId = (id) => document.getElementById(id);

let edits = 0; // Counts edits, so that a response older than the last edit is dropped.
let waiting = null;
let typing = null;
let drawn = new FormData(form); // The answers that the questions were last drawn for.
let replaced = null;
let missed = null; // The answer that a redraw took from under the latest press.

async function fetchRules(answers, changed) {
  const body = new URLSearchParams([...answers, ["changed", changed]]);
  const response = await fetch(location.href, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || !page.getElementById("rules")) throw new Error("No rules came back");
  return page;
}

function morph(id, page) {
  const target = byId(id);
  const text = page.getElementById(id).outerHTML;
  return htmx.swap({ sourceElement: target, target, text, swap: "outerMorph" });
}

/** A morph sets attributes, which a control stops following once it has been touched. */
function showAsDrawn() {
  for (const input of byId("rules").querySelectorAll("input")) {
    input.checked = input.defaultChecked;
    if (input.value !== input.defaultValue && input.type === "text") input.value = input.defaultValue;
  }
  for (const option of byId("rules").querySelectorAll("option[selected]")) option.selected = true;
}

async function redraw(changed, answers = new FormData(form)) {
  const edit = edits;
  try {
    const page = await fetchRules(answers, changed);
    await released();
    if (edit !== edits) return;
    await keepingStill(byId(`ask-${changed.split("-")[0]}`), () => showChanges(() => draw(page)));
  } catch {
    if (edit === edits) warn("The sheet could not be updated. Your answers are still here.");
  }
}

/** Redraws synchronously, so that no edit can happen half way through. */
function draw(page) {
  const { activeElement: box } = document;
  const { value } = box;
  morph("rules", page);
  showAsDrawn();
  if (box.matches(NUMBERS) && box.value !== value) box.select();
  drawn = new FormData(form);
  draft.keep(form);
}

function warn(text) {
  byId("problem").textContent = text;
  byId("sheet-bar").className = "wrong";
}

function answered(changed, answers) {
  edits += 1;
  clearTimeout(typing);
  const request = redraw(changed, answers).then(() => {
    if (waiting === request) waiting = null;
  });
  waiting = request;
}

/** A number that is still being typed updates only the rule sheet, and only if it is valid. */
async function peek(name) {
  const edit = edits;
  const page = await fetchRules(new FormData(form), name).catch(() => null);
  if (page && edit === edits && !page.querySelector(".errorlist, .notice.error")) {
    await showChanges(() => morph("sheet-beside", page));
  }
}

form.addEventListener("change", ({ target }) => {
  if (!target.closest("#rules")) return;
  if (target.name === "size") form.elements.size_chosen.value = "on";
  if (target.name !== "preset") replaced = null;
  else if (!byId("changes").hidden) replaced = drawn;
  byId("put-back").hidden = !replaced;
  answered(target.name);
});

form.addEventListener("input", ({ target }) => {
  if (target.type !== "text" || !target.closest("#rules")) return;
  edits += 1;
  clearTimeout(typing);
  typing = setTimeout(peek, PAUSE_IN_TYPING_MS, target.name);
});

form.addEventListener("click", ({ target }) => {
  const filler = target.closest("[data-fills]");
  if (filler) {
    byId(filler.dataset.fills).value = filler.value;
    byId(filler.dataset.fills).dispatchEvent(new Event("change", { bubbles: true }));
  } else if (target.closest("#put-back button")) {
    answered("", replaced);
    replaced = null;
    byId("put-back").hidden = true;
    byId("single-rules").querySelector("summary").focus();
  } else if (target.closest("#see-sheet")) {
    byId("sheet-copy").replaceChildren(...byId("sheet-beside").cloneNode(true).children);
    byId("sheet-dialog").showModal();
  }
});

// If a redraw moved an answer from under a tap, send the tap to that answer.
form.addEventListener("pointerdown", (event) => {
  missed = event.pointerType === "mouse" ? null : answerMissedBy(event);
});

form.addEventListener("click", (event) => {
  if (!missed || event.detail === 0) return;
  event.preventDefault();
  event.stopPropagation();
  giveMissed();
}, { capture: true });

// The intended answer is unknown: warn the host, who would otherwise play the wrong rule.
form.addEventListener("tapdropped", ({ target }) => {
  if (missed) giveMissed();
  else if (target.closest(".question")) warn("The questions moved as you tapped. Check that answer.");
});

/** Deferred, since a radio button reads as checked until its cancelled click has finished. */
function giveMissed() {
  const answer = missed;
  missed = null;
  setTimeout(() => answer.click());
}

// Select a number on focus, so that typing replaces it.
form.addEventListener("focusin", ({ target }) => {
  if (target.matches(NUMBERS)) target.select();
});

// Enter in the middle of the questions goes on to the next cell, and opens no table.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#single-rules .question input")) return;
  event.preventDefault();
  const next = event.target.closest(".cells label")?.nextElementSibling;
  if (next && !next.hidden) next.querySelector("input").focus();
  else event.target.dispatchEvent(new Event("change", { bubbles: true }));
});

// Wait for any redraw in flight, so that the form sends the answers that follow from it.
form.addEventListener("submit", async (event) => {
  if (!waiting) return;
  event.preventDefault();
  while (waiting) await waiting;
  (event.submitter ?? form.querySelector("[type=submit]")).click();
});

for (const type of ["input", "change"]) form.addEventListener(type, () => draft.keep(form));

// Deferred until the browser has restored what fields it does, which knows nothing of the questions.
window.addEventListener("pageshow", () =>
  setTimeout(() => {
    const answers = !edits && draft.restore(form);
    if (answers) answered("", answers);
  }),
);

byId("refusal")?.focus();
