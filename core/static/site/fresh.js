// Pages that keep themselves fresh. A failed request changes nothing on the page, and is tried again.

import { goUnasked } from "./pending-requests.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 3000;
const POLLED = "[hx-trigger^=every]";
const REFRESHED_ON_NEWS = "[hx-get][hx-trigger$='from:document']";

const mayPass = (status) => status >= 500 || status === 429;

/** The page itself says why it is no longer this person's to see. */
export const reload = () => goUnasked(() => location.reload());

/** The answer and its text, or null with no signal or no server. `ok` is false for a sign-in page too. */
export async function ask(url, options = {}, patienceMs = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patienceMs);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const { ok, status, redirected } = response;
    return status >= 500 ? null : { ok: ok && !redirected, status, redirected, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Runs `refresh` while the page is in sight, never twice at once. Returns a way to run it now. */
export function keepFresh(refresh, everyMs, isDue = () => true) {
  let running = false;
  let again = false;
  async function now() {
    if (document.hidden) return;
    again = running;
    if (running) return;
    running = true;
    try {
      await refresh();
    } finally {
      running = false;
      if (again) now();
    }
  }
  setInterval(() => !running && isDue() && now(), everyMs);
  window.addEventListener("online", now);
  document.addEventListener("visibilitychange", now);
  return now;
}

// The same promises for htmx. Whatever asked, an error page or a sign-in page is never swapped in.
const retries = new WeakMap();

function retry({ sourceElement: source }) {
  if (!source.matches(REFRESHED_ON_NEWS)) return;
  const get = () => source.isConnected && htmx.ajax("GET", source.getAttribute("hx-get"), { source });
  clearTimeout(retries.get(source));
  retries.set(source, setTimeout(get, RETRY_MS));
}

document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  const { ok, status, redirected } = ctx.response.raw;
  const { sourceElement: source, request } = ctx;
  if (ok && !redirected) return; // A view that means to lead htmx elsewhere answers with HX-Redirect.
  event.preventDefault();
  if (mayPass(status)) retry(ctx);
  else if (source.matches(POLLED) || (request.method === "POST" && !source.closest("[data-part]"))) reload();
});
