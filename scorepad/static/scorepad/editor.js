// The form for a round: filling it in, its steppers, and the server's sums and objections.

import { post } from "./outbox.js";

const SUMS_AFTER_MS = 200;

export const form = document.getElementById("editor");
const objection = document.getElementById("objection");
const all = (selector) => [...form.querySelectorAll(selector)];
let sumsTimer = null;

export const read = () => Object.fromEntries(new FormData(form));

export function fill(number, fields) {
  form.reset();
  for (const [name, value] of Object.entries(fields)) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
  for (const place of all("[data-round]")) place.textContent = number + 1;
  for (const sum of all("[data-sum]")) sum.textContent = "";
  update();
}

function update() {
  const { way } = read();
  for (const part of all("[data-ways]")) part.hidden = !part.dataset.ways.split(" ").includes(way);
  for (const sum of all("[data-sum]")) sum.classList.add("stale");
  clearTimeout(sumsTimer);
  sumsTimer = setTimeout(showSums, SUMS_AFTER_MS);
}

async function showSums() {
  const mine = sumsTimer;
  const answer = await post(form.dataset.sumsUrl, read());
  if (mine !== sumsTimer) return;
  const scores = answer?.status === 200 && !answer.redirected ? JSON.parse(answer.text).scores : [];
  all("[data-sum]").forEach((sum, side) => {
    sum.textContent = scores[side] ?? "";
    sum.classList.remove("stale");
  });
}

function say(place, text) {
  place.textContent = text;
  place.hidden = !text;
}

const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

/** Shows the server's objection, or clears it if there is none. Returns what to focus. */
export function object({ errors = {}, doubts = [], reason } = {}) {
  for (const field of all("[data-field]")) {
    const error = errors[field.dataset.field] ?? "";
    say(field.querySelector("[data-error]"), error);
    field.querySelector("input[inputmode]")?.setAttribute("aria-invalid", Boolean(error));
  }
  const sides = all("[data-side]");
  sides.forEach((side, place) => {
    const own = doubts.filter((doubt) => doubt.side === place).map((doubt) => doubt.text);
    say(side.querySelector("[data-doubt]"), own.join(" "));
  });
  const whose = (side) => (side === null ? "" : `${sides[side].querySelector("h2").innerText}: `);
  const reasons = reason ? [reason] : doubts.map(({ side, text }) => whose(side) + text);
  document.getElementById("reasons").replaceChildren(...reasons.map(paragraph));
  document.getElementById("insisting").hidden = doubts.length === 0;
  objection.hidden = reasons.length === 0;
  const wrong = form.querySelector("[data-error]:not([hidden])")?.closest("[data-field]");
  return objection.hidden ? wrong?.querySelector("input") : objection;
}

function change(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A box's text with its digits and minus signs made ASCII, as the server reads it. */
const plain = (typed) => typed.normalize("NFKC").replace(/[−–—]/g, "-").trim();

/** What a number or a sum comes to. Anything else is NaN. */
function total(typed) {
  const sum = plain(typed).replace(/\s*([+-])\s*/g, "$1") || "0";
  if (!/^[+-]?\d+([+-]\d+)*$/.test(sum)) return NaN;
  return sum.match(/[+-]?\d+/g).reduce((soFar, term) => soFar + Number(term), 0);
}

/** Every term changes its sign, so that the whole sum does. */
function negated(typed) {
  const signed = plain(typed).replace(/^(?![+-])/, "+");
  return signed.replace(/[+-]/g, (sign) => (sign === "+" ? "-" : "+")).replace(/^\+/, "");
}

/** Leaves the box ready for the next digit. */
function typeOn(input, value) {
  change(input, value);
  input.focus();
  input.setSelectionRange(value.length, value.length);
  input.scrollLeft = input.scrollWidth;
}

form.addEventListener("input", update);

// A phone's number keys have no plus or minus. Ours must not take the focus, or its keys would close.
form.addEventListener("mousedown", (event) => {
  if (event.target.matches("[data-sign], [data-plus]")) event.preventDefault();
});

form.addEventListener("click", ({ target }) => {
  const input = target.closest(".dial")?.querySelector("input");
  if (target.matches("[data-step]")) {
    const stepped = total(input.value) + Number(target.dataset.step);
    // What is not a number stays as it was typed, and Save says what is wrong with it.
    if (Number.isNaN(stepped)) input.focus();
    else change(input, Math.min(Math.max(stepped, 0), input.dataset.most));
  } else if (target.matches("[data-sign]")) {
    typeOn(input, negated(input.value));
  } else if (target.matches("[data-plus]")) {
    typeOn(input, input.value.trim().replace(/\d$/, "$&+"));
  } else if (target.id === "mend") {
    const side = form.querySelector("[data-doubt]:not([hidden])")?.closest("[data-side]");
    (side ?? form.querySelector("[data-side]")).scrollIntoView();
  }
});

form.addEventListener("focusin", ({ target }) => target.matches(".dial input") && target.select());

// Enter goes on to the next box, and from the last to Save.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = all(".dial input, #save").filter((it) => it.offsetParent);
  stops[stops.indexOf(event.target) + 1].focus();
});
