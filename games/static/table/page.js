// Small things that every part of the table page uses.

import { fetchInTurn } from "../site/busy.js";

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export const addresses = one("#page")?.dataset; // The curtain has none.

export const isLesson = one("#page[data-lesson]") !== null;
export const prefers = (name) => document.documentElement.hasAttribute(`data-${name}`);
export const isShown = (element) => element.getClientRects().length > 0;
export const isMyTurn = () => one("#prompt").hasAttribute("data-mine");
export const version = () => Number(one("#table").dataset.version);

/** The player's seat, or null for a spectator. */
export function mySeat() {
  const { seat } = one("#table").dataset;
  return seat === "" ? null : Number(seat);
}

/** Calls `handle` with the element that matches, wherever and whenever it is drawn. */
export function onTap(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}

export function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function post(url, body) {
  const headers = { "X-CSRFToken": one("[name=csrfmiddlewaretoken]").value };
  return fetchInTurn(url, { method: "POST", headers, body });
}

/** If the browser forbids storage, nothing is saved. */
const remembering = (storage) => ({
  get(key) {
    try {
      return window[storage].getItem(key);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      window[storage].setItem(key, value);
    } catch {
      // Nothing kept here is needed to play.
    }
  },
});

/** What this device remembers, and what this tab alone does. */
export const memory = remembering("localStorage");
export const tabMemory = remembering("sessionStorage");
