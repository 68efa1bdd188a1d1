// Draws what is on the cloth as large as there is room for. Each part has a list (a ladder) of ways to be
// drawn, roomiest first, which the styles know by these names.

import * as handLayout from "../hand/hand-layout.js";
import { all, isShown, one, prefers } from "../page.js";

const rungs = (laid, people, sizes) => sizes.map((size) => ({ size, laid, people }));

const OTHERS = [
  ...rungs("cascade", "full", [112, 96, 84, 74, 66, 58, 52, 46, 40]),
  ...rungs("cascade", "small", [40, 36, 32]),
  ...rungs("compact", "small", [34, 31]),
  ...rungs("tight", "small", [30]),
  ...rungs("tight", "brief", [30]),
  ...rungs("ranks", "brief", [30]),
  ...rungs("ranks", "tiny", [30]),
  ...rungs("counted", "tiny", [30]),
  ...rungs("none", "tiny", [30]),
];
const TERSE = OTHERS.map((it) => (it.people === "small" ? { ...it, people: "brief" } : it));
const OWN = [
  ...rungs("cascade", "", [104, 92, 82, 74, 66, 58, 52, 48, 44]),
  ...rungs("compact", "", [44]),
  ...rungs("tight", "", [44]),
];

const NARROW_EMS = 12.5;
const CRAMPED_EMS = 7;

const watcher = new ResizeObserver(() => requestAnimationFrame(fitAll));
watcher.observe(one("#table"));
for (const part of all(".cloth, .tray")) watcher.observe(part);
if (one("#staged")) {
  new MutationObserver(showStaged).observe(one("#staged"), { childList: true, subtree: true });
}

function fitAll() {
  handLayout.refit();
  showStaged();
}

/** Staged groups come last, which is where to look if the player's own have to scroll. */
function showStaged() {
  paint();
  if (!one("#staged > *")) return;
  one(".own").scrollTop = one(".own").scrollHeight;
  if (prefers("easy-to-see")) one("#staged > :last-child").scrollIntoView({ block: "nearest" });
}

export function paint() {
  const cloth = one(".cloth");
  if (!isShown(cloth)) return;
  fitOwn(cloth);
  all("[data-short]", cloth).forEach(fitNote);
  const others = one(".others");
  others.dataset.room = roomOf(others);
  const ladder = others.dataset.room === "ample" ? OTHERS : TERSE;
  climb(others, ladder, () => !all(":scope > *, .place", others).some(overflows));
}

/** A note that would be cut off gives way to the few words that it has in `data-short`. */
function fitNote(note) {
  note.classList.remove("short");
  note.classList.toggle("short", note.scrollHeight > note.clientHeight);
}

/** Names the width of the narrowest place. In a narrow one a name goes under its picture. */
function roomOf(others) {
  const em = parseFloat(getComputedStyle(one("#table .holding")).fontSize);
  const columns = all(".left, .right, .across > *", others).filter(isShown);
  const widths = columns.map((it) => it.offsetWidth / (isRow(it) ? it.childElementCount : 1));
  const ems = Math.min(...widths) / em;
  return ems < CRAMPED_EMS ? "cramped" : ems < NARROW_EMS ? "narrow" : "ample";
}

const isRow = (it) => it.matches(".left, .right") && getComputedStyle(it).flexDirection === "row";
const overflows = (it) => it.scrollWidth > it.clientWidth + 1 || spillsDown(it);
const spillsDown = (it) => it.matches(".others > *, .own") && it.scrollHeight > it.clientHeight;

/** A player's own groups must stay large enough to tap, so they may take room from the others. */
function fitOwn(cloth) {
  const own = one(".own");
  if (!own || !isShown(own)) return;
  const { scrollTop } = own;
  cloth.style.removeProperty("--own-least");
  if (climb(own, OWN, () => !overflows(own))) return;
  const others = one(".others");
  const spare = others.offsetHeight - parseFloat(getComputedStyle(others).minHeight);
  const height = Math.min(own.scrollHeight, own.offsetHeight + Math.max(spare, 0));
  cloth.style.setProperty("--own-least", `${height}px`);
  own.scrollTop = scrollTop;
}

/** Leaves `area` on the first rung that fits, or else the last, and returns whether one did. */
function climb(area, ladder, fits) {
  const standOn = (rung) => {
    const { size, laid, people } = ladder[rung];
    area.style.setProperty("--laid-size", `${size}px`);
    Object.assign(area.dataset, { rung, laid, people });
  };
  // Each try costs a layout, and most moves leave things on the rung where they were.
  let [low, high] = [0, ladder.length];
  const guesses = area.dataset.rung ? [area.dataset.rung - 1, Number(area.dataset.rung)] : [];
  while (low < high) {
    const rung = guesses.find((it) => low <= it && it < high) ?? Math.floor((low + high) / 2);
    standOn(rung);
    if (fits()) high = rung;
    else low = rung + 1;
  }
  standOn(Math.min(low, ladder.length - 1));
  return low < ladder.length;
}
