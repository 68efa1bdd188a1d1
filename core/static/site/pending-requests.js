// News of an action can arrive before its answer: a socket says `gone` while "Leave" is still on its
// way back. Whatever would close or replace the page on such news waits here for the answer.

const PATIENCE_MS = 20_000; // A submit may never leave the page: a download, or Stop.
const NEXT_PAGE = "the next page";

const awaited = new Map(); // A timeout for each POST or navigation in flight.
const steps = [];

/** Runs the callback once no request is in flight, or never if one of them navigates away. */
export function afterOwnActions(step) {
  steps.push(step);
  proceed();
}

/** For navigation that the server causes, not the user: `goUnasked(() => location.reload())`. */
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

// Listens on the window, to run after any handler that calls preventDefault().
window.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented && target.getAttribute("method") !== "dialog") awaitIt(NEXT_PAGE);
});

// The back-forward cache may restore the page with its state as it was left.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  steps.length = 0;
  settle(NEXT_PAGE);
});
