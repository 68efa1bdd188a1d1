// Dragging cards, by finger or mouse. It is the same two steps as tapping: picking a card up chooses
// it, and letting go over a target taps that target. A heap's top card goes where the preview allows:
// to the hand, which taps the heap, or to a group.

import { wasSeen } from "../../site/tap-guard.js";
import * as hand from "../hand/hand.js";
import { all, isShown, make, one } from "../page.js";

const STARTS_AT_PX = 12;
const SHAKE_PX = 32; // A drag that ends this near its start was a tap with an unsteady hand.
const NEAR_PX = 24;
const MOST_DRAWN = 5;
const HANDLES = "#hand .card, #hand .all, .heap.lit";
const PLACES = "#table :is(.group, #stock, #pile)[data-target]";
const GROUPS = "#table .group[data-target]";

let drag = null; // { start, handle }, and once it is under way { carried, undo, places }.
let dropped = false;

const travel = ({ x, y }) => Math.hypot(x - drag.start.x, y - drag.start.y);
const isHeap = (handle) => handle.matches(".heap");
const isOurs = (event) => drag?.start.pointerId === event.pointerId;

/** `play` has `busy`, `choose(change)`, `lift(heap)`, `tap(target, event)` and `drop(target, undo)`. */
export function watchDrags(play) {
  window.addEventListener("pointerdown", (start) => {
    dropped = false;
    if (!start.isPrimary || start.button !== 0) return;
    if (drag?.carried) play.drop(null, putDown());
    const handle = start.target.closest(HANDLES);
    drag = handle && { start, handle };
  });

  window.addEventListener("pointermove", (event) => {
    if (!isOurs(event)) return;
    const startsAt = isHeap(drag.handle) ? SHAKE_PX : STARTS_AT_PX;
    if (!drag.carried && travel(event) >= startsAt && !play.busy) pickUp(play);
    if (drag?.carried) carryTo(event);
  });

  window.addEventListener("pointerup", (event) => {
    if (!isOurs(event)) return;
    if (!drag.carried) return void (drag = null);
    const [place, shaken, { handle }] = [placeAt(event), travel(event) < SHAKE_PX, drag];
    const undo = putDown();
    if (!place || shaken) play.choose(undo);
    else if (place.matches(".tray")) play.tap(handle.dataset.target, event);
    else play.drop(wasSeen(place, event) && place.dataset.target, undo);
    if (shaken && !isHeap(handle)) handle.click();
    dropped = true;
  });

  window.addEventListener("pointercancel", (event) => {
    if (!isOurs(event)) return;
    if (drag.carried) play.choose(putDown());
    drag = null;
  });

  // A browser may follow a drag with a click. A key press makes a click too, with `detail` 0.
  const dropClick = (event) => dropped && event.detail > 0 && event.stopPropagation();
  window.addEventListener("click", dropClick, { capture: true });
}

function pickUp(play) {
  const { handle, start } = drag;
  if (!handle.isConnected || !wasSeen(handle, start)) return void (drag = null);
  const cards = isHeap(handle) ? fromHeap(play) : fromHand(play);
  if (!cards) return void (drag = null);
  drag.carried = make("div", "carried");
  drag.carried.dataset.count = cards.length;
  drag.carried.style.setProperty("--card-size", `${(cards.find(isShown) ?? handle).offsetWidth}px`);
  drag.carried.append(...cards.slice(-MOST_DRAWN).map(likeness));
  one("#air").append(drag.carried);
  document.body.classList.add("dragging");
  document.body.classList.toggle("from-heap", isHeap(handle));
}

function fromHand(play) {
  drag.places = PLACES;
  play.choose(() => {
    drag.undo = hand.remember();
    hand.pickUp(drag.handle);
  });
  return hand.chosenCards();
}

function fromHeap(play) {
  const lifting = play.lift(drag.handle.dataset.target);
  if (!lifting) return null;
  Object.assign(drag, { undo: lifting.undo, places: lifting.toHand ? ".tray" : GROUPS });
  return [one(".card", drag.handle)];
}

function likeness(card) {
  if (!card.dataset.card) return make("b", "card back");
  const copy = make("b", "card", card.firstChild.textContent);
  copy.dataset.card = card.dataset.card;
  return copy;
}

function carryTo(event) {
  drag.carried.style.transform = `translate(${event.x}px, ${event.y}px)`;
  hover(placeAt(event));
}

function hover(place) {
  for (const it of all(`${PLACES}, .tray`)) it.classList.toggle("hovered", it === place);
}

/** Returns a function that restores the selection from before the drag. */
function putDown() {
  const { carried, undo } = drag;
  drag = null;
  carried.remove();
  hover(null);
  document.body.classList.remove("dragging", "from-heap");
  return undo;
}

/** The place under the pointer, or else a glowing one that it has just missed. */
function placeAt({ x, y }) {
  const at = (across, down) => document.elementFromPoint(x + across, y + down)?.closest(drag.places);
  const around = [-NEAR_PX, 0, NEAR_PX].flatMap((across, _, steps) =>
    steps.map((down) => at(across, down)),
  );
  const near = new Set(around.filter((place) => place?.classList.contains("lit")));
  return at(0, 0) ?? (near.size === 1 ? [...near][0] : null);
}
