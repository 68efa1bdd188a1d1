// An overloaded server answers 503 with Retry-After before doing anything, so a retry is safe.

const TRIES_AT_A_CHANGE = 4; // Nobody expects a tap to act minutes later.

const notice = Object.assign(document.createElement("p"), { id: "busy", className: "notice" });
notice.setAttribute("role", "status");
notice.textContent = "The site is very busy. Trying again…";
let waiting = 0;

const secondsToWait = ({ status, headers }) => (status === 503 && Number(headers.get("Retry-After"))) || 0;

/** As `fetch`, but it waits out a busy server, and says so meanwhile. */
export async function fetchInTurn(url, options = {}, whenBusy = () => {}) {
  let response = await fetch(url, options);
  if (!secondsToWait(response)) return response;
  whenBusy();
  waiting += 1;
  document.body.append(notice);
  try {
    let tries = options.method === "POST" ? TRIES_AT_A_CHANGE : Infinity;
    while (secondsToWait(response) && --tries) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * secondsToWait(response)));
      response = await fetch(url, options);
    }
    return response;
  } finally {
    if (--waiting === 0) notice.remove();
  }
}

// htmx would give up after a minute, and leave the page out of date.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.fetch = (url, options) => fetchInTurn(url, options, () => clearTimeout(ctx.requestTimeout));
});
