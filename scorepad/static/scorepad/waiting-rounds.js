// On every page: sends the signed-in person's waiting rounds, and lists them where there is a place.

import { ask, keepFresh } from "../site/fresh.js";
import { keep, kept, ownRounds, padUrl, send } from "./stored-rounds.js";

const EVERY_MS = 5000;

const list = document.getElementById("waiting-rounds");
const openPad = document.querySelector("[data-kept-as]")?.dataset.keptAs; // Its page sends its own.
const blocked = new Set(); // Pads that would give the same answer again.

async function sendAll() {
  for (const { keptAs, number } of ownRounds()) {
    if (keptAs === openPad || blocked.has(keptAs) || !kept(keptAs, number)?.key) continue;
    const outcome = await send(keptAs, number, ask);
    if (outcome === "unreached") return;
    if (outcome === "blocked") blocked.add(keptAs);
  }
}

function noticesOf({ keptAs, number }) {
  const { key, objection, title } = kept(keptAs, number) ?? {};
  if (!key && !objection) return []; // Save has not been pressed.
  const kind = objection ? (key ? "unwelcome" : "queried") : "waiting";
  const notice = document.getElementById(`round-${kind}`).content.firstElementChild.cloneNode(true);
  Object.assign(notice.dataset, { pad: keptAs, number });
  notice.querySelector("[data-round]").textContent = number + 1;
  if (title) notice.querySelector("bdi").textContent = title;
  notice.querySelector("a").href = padUrl(keptAs) + (key ? "" : `#round-${number + 1}`);
  return [notice];
}

function draw() {
  const notices = ownRounds().flatMap(noticesOf);
  const isSame = notices.map((it) => it.outerHTML).join("") === list.innerHTML;
  if (!isSame) list.replaceChildren(...notices);
}

if (list) {
  list.addEventListener("click", ({ target }) => {
    const { pad, number } = target.closest("[data-discard]")?.closest("[data-pad]").dataset ?? {};
    if (pad) keep(pad, number, null);
  });
  document.addEventListener("outbox-changed", draw);
  window.addEventListener("storage", draw);
  draw();
}

keepFresh(sendAll, EVERY_MS)();
