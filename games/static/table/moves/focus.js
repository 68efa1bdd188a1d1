// The keyboard: one tab stop for each toolbar, such as the hand, and focus that survives a redraw.

import { all, isShown, one } from "../page.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const lastStop = new Map();

const buttonsOf = (toolbar) => all("button", toolbar).filter(isShown);
const handStop = () => one("#hand [tabindex='0']");

/** An element's identity, which survives a redraw that replaces its node. */
function identity(element) {
  return element.dataset.key ?? element.dataset.target ?? element.id;
}

function setTabStops() {
  for (const toolbar of all("#table [role=toolbar]")) {
    const buttons = buttonsOf(toolbar);
    const stop =
      buttons.find((button) => button === document.activeElement) ??
      buttons.find((button) => button.classList.contains("pointed")) ??
      buttons.find((button) => button.classList.contains("lit")) ??
      buttons.find((button) => identity(button) === lastStop.get(toolbar.id)) ??
      buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}

/** Redraws, then puts the focus back on the same thing, or on the hand if that has gone. */
export function keepingFocus(redraw) {
  const before = document.activeElement;
  const wanted = before?.closest("#table") ? identity(before) : null;
  redraw();
  setTabStops();
  if (wanted === null) return;
  const same = wanted
    ? all("#table [id], #table button").find((it) => identity(it) === wanted && isShown(it))
    : before.isConnected && isShown(before) && before;
  (same || handStop())?.focus({ preventScroll: true });
}

function next(key, from) {
  const toolbar = from.closest("[role=toolbar]");
  if (key === "ArrowUp" && toolbar?.id === "hand") {
    return one("#table .pointed") ?? one("#table .lit") ?? one("#stock");
  }
  if (key === "ArrowDown" && from.matches("[data-target]")) return handStop();
  const row = toolbar ?? from.closest("#piles");
  if (!row) return null;
  const buttons = buttonsOf(row);
  if (key === "Home") return buttons[0];
  if (key === "End") return buttons.at(-1);
  return key in STEPS ? buttons.at((buttons.indexOf(from) + STEPS[key]) % buttons.length) : null;
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !event.target.closest("#table")) return;
  const element = next(event.key, event.target);
  if (!element) return;
  event.preventDefault();
  element.focus();
});

document.addEventListener("focusin", ({ target }) => {
  const toolbar = target.closest("[role=toolbar]");
  if (!toolbar) return;
  lastStop.set(toolbar.id, identity(target));
  for (const stop of all("button[tabindex='0']", toolbar)) stop.tabIndex = -1;
  target.tabIndex = 0;
});
