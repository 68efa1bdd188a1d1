// The page of someone who keeps a pad. `#round-2` in its address shows the form for that round.

import * as editor from "./editor.js";
import * as outbox from "./outbox.js";
import { keepFresh, sheet } from "./sheet.js";

const WAIT_FOR_ANSWER_MS = 2500;

const overview = document.getElementById("overview");
const list = document.getElementById("kept");
let open = null; // The round in the form: its `number`, and the versions that it `replaces`.
let cameFromSheet = false;

/** The first round that is neither on the pad nor waiting to be sent. */
function nextNumber() {
  let number = outbox.stored().length;
  while (outbox.kept(number)?.key) number += 1;
  return number;
}

function noticeOf(number) {
  const { key, objection } = outbox.kept(number);
  const template = document.getElementById(key ? "kept-waiting" : "kept-draft");
  const notice = template.content.firstElementChild.cloneNode(true);
  notice.dataset.number = number;
  notice.querySelector("[data-round]").textContent = number + 1;
  notice.querySelector("a").href = `#round-${number + 1}`;
  if (objection) {
    const reason = objection.isUnwelcome ? editor.form.dataset.unwelcome : objection.reason;
    notice.querySelector("[data-why]").textContent = reason ?? list.dataset.queried;
  }
  return notice;
}

function drawOverview() {
  const notices = outbox.keptNumbers().map(noticeOf);
  const isSame = notices.map((it) => it.outerHTML).join("") === list.innerHTML;
  if (!isSame) list.replaceChildren(...notices);
  const next = String(nextNumber());
  for (const panel of sheet().querySelectorAll("[data-upcoming]")) {
    panel.hidden = panel.dataset.upcoming !== next;
  }
}

function lastWay(number) {
  const way = (outbox.kept(number - 1) ?? outbox.stored()[number - 1])?.fields.way;
  return way ? { way } : {};
}

function route() {
  const number = Number(/^#round-(\d+)$/.exec(location.hash)?.[1]) - 1;
  const round = outbox.kept(number) ?? outbox.stored()[number];
  const isNext = number === nextNumber() && document.getElementById(`next-${number}`);
  const wasOpen = open;
  open = round || isNext ? { number, replaces: outbox.seenOf(number) } : null;
  overview.hidden = Boolean(open);
  editor.form.hidden = !open;
  if (open) editor.fill(number, round?.fields ?? lastWay(number));
  if (!open && !wasOpen) return;
  window.scrollTo(0, 0);
  const objected = open && editor.object(round?.objection);
  (objected || (open ? editor.form : overview).querySelector("h1")).focus();
}

function leave() {
  if (cameFromSheet) history.back();
  else {
    history.replaceState(null, "", location.pathname);
    route();
  }
  cameFromSheet = false;
}

editor.form.addEventListener("input", () => {
  outbox.keepDraft(open.number, editor.read(), open.replaces);
});

editor.form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const saving = open;
  if (saving.isSaving) return;
  const insist = event.submitter?.id === "insist";
  const key = outbox.queue(saving.number, editor.read(), saving.replaces, insist);
  saving.replaces = [...saving.replaces, key];
  saving.isSaving = editor.form.inert = true;
  const patience = new Promise((resolve) => setTimeout(resolve, WAIT_FOR_ANSWER_MS));
  await Promise.race([outbox.sendAll(), patience]);
  saving.isSaving = editor.form.inert = false;
  if (open !== saving) return;
  const round = outbox.kept(saving.number);
  if (round && !round.key) editor.object(round.objection)?.focus();
  else leave();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-leave]")) leave();
  if (target.closest('a[href^="#round-"]')) cameFromSheet = true;
  if (target.closest("[data-discard]")) outbox.discard(target.closest(".kept").dataset.number);
});

document.addEventListener("sheet-shown", drawOverview);
document.addEventListener("outbox-changed", drawOverview);
window.addEventListener("storage", drawOverview);
window.addEventListener("hashchange", route);

drawOverview();
route();
// Another tab may have sent a round, which this sheet does not have yet.
const refreshNow = keepFresh(outbox.sendAll);
window.addEventListener("storage", ({ newValue }) => newValue === null && refreshNow());
outbox.sendAll();
