// A tap does only what the player saw. After each change to the page this notes where every control
// is, and it drops a tap on one that has only just come under the finger: the second half of a
// double tap, or a tap that crossed with news from the server. Keys are never held up.

/** How long a control must have been under the finger. It is longer than a slow double tap. */
export const LOOK_MS = 450;

const LAYOUTS_KEPT = 50; // A slow tablet may hand over a tap long after it was made.
const SLACK_PX = 4;
const STEERED_PX = 48;
const CONTROLS = "a[href], button, input, select, textarea, label, summary, dialog, [role=button]";
const FIELDS = "input[type=hidden]:not([name=csrfmiddlewaretoken])";
const EVERYWHERE = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
const SIDES = Object.keys(EVERYWHERE);
const MOUSE = "mouse-was-at";

let layout = []; // Each control that can be tapped now: { meaning, box }.
let earlier = []; // The layouts before it: { layout, until, mouse }.
let changed = true;
let due = false;
let press = null; // The `pointerdown` that has not yet become a click.
let mouse = null;

/** A control's identity, which survives a redraw. A book keeps its identity as it grows. */
function meaningOf(control) {
  const { means, target, card, panel } = control.dataset;
  const named = means ?? target ?? card ?? panel;
  if (named !== undefined) return named;
  if (control.matches("dialog, textarea")) return control.id;
  const { form } = control;
  const fields = form ? [...form.querySelectorAll(FIELDS)].map((field) => field.value) : [];
  const marks = ["name", "value", "href", "aria-label"].map((name) => control.getAttribute(name));
  return [control.textContent, ...marks, form?.getAttribute("action"), ...fields].join();
}

/** A tap outside a dialog goes to the dialog, and may close it. */
function boxOf(control) {
  if (control.localName === "dialog") return EVERYWHERE;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return { left, right, top, bottom };
}

function survey() {
  if (!due) return;
  due = false;
  const before = layout;
  const open = "dialog[open]"; // Every dialog is modal, and the uppermost has any focus there is.
  const modal = document.activeElement?.closest(open) ?? document.querySelector(open);
  const controls = (modal ?? document).querySelectorAll(CONTROLS);
  layout = [...controls, ...(modal ? [modal] : [])]
    .filter((it) => !it.disabled && (it.checkVisibility?.() ?? it.getClientRects().length > 0))
    .map((control) => ({ meaning: meaningOf(control), box: boxOf(control) }));
  if (changed && !isSame(before, layout)) {
    earlier = [...earlier.slice(-LAYOUTS_KEPT), { layout: before, until: performance.now(), mouse }];
  }
  changed = false;
}

const isSame = (one, other) =>
  one.length === other.length &&
  one.every(
    ({ meaning, box }, at) =>
      meaning === other[at].meaning && SIDES.every((side) => box[side] === other[at].box[side]),
  );

/** Measures the controls after the next paint, so as not to delay that paint. */
function surveySoon() {
  if (!due) requestAnimationFrame(() => setTimeout(survey));
  due = true;
}

function noteChange() {
  changed = true;
  surveySoon();
}

const covers = ({ left, right, top, bottom }, { x, y }) =>
  Math.max(left - x, x - right, top - y, y - bottom) <= SLACK_PX;

/** A browser gives a near miss to the nearest control. */
const within = ({ left, right, top, bottom }, { x, y }) => ({
  x: Math.min(Math.max(x, left), right),
  y: Math.min(Math.max(y, top), bottom),
});

/** A mouse that moved here after the layout changed was aimed at the new layout. */
const steeredSince = (then, { pointerType, x, y }) =>
  pointerType === "mouse" && !(then && Math.hypot(then.x - x, then.y - y) < STEERED_PX);

/**
 * Whether `control` had been under this pointer event, uncovered, for long enough to be seen.
 * With no `control`, whether no other control was at that spot during that time.
 */
export function wasSeen(control, event) {
  survey();
  const recent = earlier.filter(
    ({ until, mouse }) => until > event.timeStamp - LOOK_MS && !steeredSince(mouse, event),
  );
  if (recent.length === 0) return true;
  const meaning = control && meaningOf(control);
  const point = control ? within(boxOf(control), event) : event;
  const remains = (it) => it.meaning === meaning || layout.some((now) => now.meaning === it.meaning);
  return recent.every((then) => {
    const there = then.layout.filter(({ box }) => covers(box, point));
    return (!control || there.some((it) => it.meaning === meaning)) && there.every(remains);
  });
}

/** A list opens and a field takes the focus on `mousedown`, and all else acts on `click`. */
function judge(event) {
  const control = event.target.closest?.(CONTROLS);
  const tap = event.detail > 0 && press;
  if (event.type === "click") press = null; // A label passes its click on, as a second one.
  if (!tap || wasSeen(control, tap)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "click") event.target.dispatchEvent(new Event("tapdropped", { bubbles: true }));
}

function follow(event) {
  if (event.type === "pointerdown") press = event;
  if (event.pointerType === "mouse") mouse = { x: event.x, y: event.y };
}

/** The second half of a double click may land on the next page. */
function carryMouse(carry) {
  try {
    carry(sessionStorage);
  } catch {
    // If the browser forbids storage, nothing is saved.
  }
}

function arrive() {
  carryMouse((storage) => (mouse = JSON.parse(storage.getItem(MOUSE))));
  layout = [];
  noteChange();
}

const listen = (types, listener) =>
  types.forEach((type) => window.addEventListener(type, listener, { capture: true }));

listen(["pointerdown", "pointermove"], follow);
listen(["mousedown", "click"], judge);
listen(["scroll"], surveySoon); // Scrolling alone does not count as a change.
listen(["resize", "change", "toggle"], noteChange);
listen(["transitionend", "animationend"], surveySoon);
listen(["pageshow"], ({ persisted }) => persisted && arrive());
listen(["pagehide"], () => carryMouse((storage) => storage.setItem(MOUSE, JSON.stringify(mouse))));
document.addEventListener("load", noteChange, { capture: true });

/** A press in a toolbar moves its tab stop, and the click that follows should not wait on a survey. */
const mayShow = ({ target, attributeName }) =>
  attributeName !== "tabindex" && !target.closest?.("[aria-hidden=true]");

new MutationObserver((changes) => {
  if (changes.some(mayShow)) noteChange();
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
arrive();
