// Live parts: elements marked data-part, which htmx morphs into whatever the server now says.

import { goUnasked } from "./pending-requests.js";
import "./sharing.js";

const DOUBLE_TAP_MS = 400;
const NOT_SENT = "That did not get through. Check the connection, and try again.";

// A morph must not open or close a <details> that the reader has toggled.
htmx.config.morphIgnore.push("open");

const partOf = (event) => event.detail.ctx?.sourceElement?.closest("[data-part]");

function sayNotSent(part, request) {
  const reply = part.querySelector(":scope > .reply");
  if (!reply || request.method !== "POST") return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.textContent = NOT_SENT;
  reply.replaceChildren(notice);
}

// A sign-in page or an error page is no replacement for a part.
document.addEventListener("htmx:before:response", (event) => {
  const part = partOf(event);
  const { response, request } = event.detail.ctx;
  if (!part || (response.raw.ok && !response.raw.redirected)) return;
  event.preventDefault();
  if (response.status >= 500) sayNotSent(part, request);
  else if (request.method === "POST") goUnasked(() => location.reload());
});

document.addEventListener("htmx:error", (event) => {
  const part = partOf(event);
  if (part) sayNotSent(part, event.detail.ctx.request);
});

// A morph that moves or removes the focused element would drop the focus to the top of the page.
let focused = null;

document.addEventListener("htmx:before:swap", (event) => {
  const part = partOf(event);
  focused = part?.contains(document.activeElement) ? { part, id: document.activeElement.id } : null;
});

document.addEventListener("htmx:after:swap", () => {
  if (focused && document.activeElement === document.body) {
    (document.getElementById(focused.id) ?? focused.part).focus({ preventScroll: true });
  }
  focused = null;
});

// A button that stands in for a <summary>, where the question needs more room than it has.
document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-opens]")?.dataset.opens;
  if (!id) return;
  const isOpen = document.getElementById(id).toggleAttribute("open");
  const buttons = document.querySelectorAll(`[data-opens="${id}"]`);
  buttons[isOpen ? buttons.length - 1 : 0].focus();
});

// Any tap in a part clears the message about its last action.
document.addEventListener("click", (event) => {
  event.target.closest("[data-part]")?.querySelector(":scope > .reply")?.replaceChildren();
});

// A button that stays where it is gets past the tap guard, but a double tap on it is one tap.
let touches = [NaN, NaN];

document.addEventListener("pointerup", ({ pointerType, timeStamp }) => {
  touches = [touches[1], pointerType === "touch" ? timeStamp : NaN];
});

document.addEventListener("click", (event) => {
  // Safari does not count taps in `detail`, which is 0 for the keyboard.
  const isSecond = event.detail > 1 || (event.detail && touches[1] - touches[0] < DOUBLE_TAP_MS);
  if (isSecond && event.target.closest(".act button")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const closer = target.closest("[data-closes]");
  if (closer) document.getElementById(closer.dataset.closes).remove();
});
