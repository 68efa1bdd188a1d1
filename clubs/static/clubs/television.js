// The room's television: it turns its slides, counts the clock down, and keeps itself fresh.

import { ask, keepFresh, reload } from "../site/fresh.js";

const TURN_MS = 10_000;
const POLL_MS = 4000;
const TICK_MS = 250;
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

const byId = (id) => document.getElementById(id);
let at = 0;
let turning;
let heardAt = performance.now(); // The television's own time of day may be wrong.

function show() {
  const slides = document.querySelectorAll(".slide");
  at = (at + slides.length) % slides.length;
  slides.forEach((slide, index) => (slide.hidden = index !== at));
}

function turnTo(index) {
  at = index;
  show();
  clearTimeout(turning);
  turning = setTimeout(() => turnTo(at + 1), TURN_MS);
}

function tick() {
  if (!byId("clock")) return;
  const left = Math.ceil(byId("clock").dataset.seconds - (performance.now() - heardAt) / 1000);
  byId("time-left").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  byId("time-left").hidden = left <= 0;
  byId("time-up").hidden = left > 0;
}

async function refresh() {
  const answer = await ask("?slides");
  if (answer?.status === 404) return reload();
  byId("offline").hidden = Boolean(answer?.ok);
  if (!answer?.ok) return;
  const { occasion } = byId("slides").dataset;
  byId("television").innerHTML = answer.text;
  heardAt = performance.now();
  tick();
  if (byId("slides").dataset.occasion === occasion) show();
  else turnTo(0);
}

function stayAwake() {
  // It is refused over plain http, and in a hidden page.
  navigator.wakeLock?.request("screen").catch(() => {});
}

function offerToFill() {
  byId("fill").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
}

document.addEventListener("keydown", ({ key }) => key in STEPS && turnTo(at + STEPS[key]));
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("fullscreenchange", offerToFill);
byId("television").addEventListener("click", () => turnTo(at + 1));
byId("fill").addEventListener("click", () => document.documentElement.requestFullscreen());
setInterval(tick, TICK_MS);
keepFresh(refresh, POLL_MS);
turnTo(0);
tick();
stayAwake();
offerToFill();
