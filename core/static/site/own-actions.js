// News of an action can arrive before its answer: a socket says `gone` while "Leave" is still on its
// way back. Whatever would close or replace the page on such news waits here for the answer.

const PATIENCE_MS = 20_000; // A form may bring a download, or be stopped, and the page stays.
const NEXT_PAGE = "the next page";

const awaited = new Map(); // Each request that changes something, or the next page: its timer.
const steps = [];

/** Takes the step once nothing is awaited, and so never if an answer leads to another page. */
export function afterOwnActions(step) {
  steps.push(step);
  proceed();
}

/** Leaves the page on news, and not on a tap: `goUnasked(() => location.reload())`. */
export function goUnasked(go) {
  afterOwnActions(() => {
    awaitIt(NEXT_PAGE);
    go();
  });
}

function proceed() {
  while (steps.length && !awaited.size) steps.shift()();
}

function awaitIt(what) {
  clearTimeout(awaited.get(what));
  awaited.set(what, setTimeout(settle, PATIENCE_MS, what));
}

function settle(what) {
  clearTimeout(awaited.get(what));
  awaited.delete(what);
  proceed();
}

const isAction = ({ request }) => request.method !== "GET";

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (isAction(ctx)) awaitIt(ctx);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => settle(ctx));

document.addEventListener("htmx:before:response", (event) => {
  const { redirect, refresh } = event.detail.ctx.hx;
  if (!redirect && !refresh) return;
  if (isAction(event.detail.ctx)) return awaitIt(NEXT_PAGE);
  event.preventDefault();
  goUnasked(() => (redirect ? location.assign(redirect) : location.reload()));
});

// On the window, so as to come after everything that may prevent it.
window.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented && target.getAttribute("method") !== "dialog") awaitIt(NEXT_PAGE);
});

// Back may bring the page up again as it was left.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  steps.length = 0;
  settle(NEXT_PAGE);
});
