// On a device with several of the table's players, leaves for the curtain when the server says so.

import { goUnasked } from "../../site/pending-requests.js";
import { isTyping } from "../chat/drafts.js";
import { one } from "../page.js";
import { sound } from "../effects/sound.js";

const SETTLE_MS = 200;
const LAST_LOOK_MS = 1500; // To see one's own move land, and the card that was drawn.
const RETRY_MS = 1000;

const { content: curtain, dataset } = one("meta[name=curtain]");
const page = one("#page");

/** The round whose cards are on show, or null while a result covers them. */
const roundOnShow = () => (one("#result").hidden ? one("#heading").dataset.round : null);

let revision = one("#table").dataset.revision;
let round = roundOnShow();
let changes = 0;
let timer = null;
let chimed = false;

function after(ms, step) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

async function ask() {
  const asked = changes;
  let due;
  try {
    const response = await fetch(dataset.due + location.search);
    if (response.redirected || response.status === 404) return; // Access has ended, and the socket says why.
    ({ due } = await response.json());
  } catch {
    return after(RETRY_MS, ask);
  }
  if (asked !== changes) return;
  if (!due) page.removeAttribute("data-veiled");
  if (page.hasAttribute("data-veiled")) return fall();
  if (due && !chimed) sound("turn");
  chimed = due;
  if (due) after(LAST_LOOK_MS, fall);
}

function fall() {
  if (isTyping()) return after(RETRY_MS, ask);
  goUnasked(() => location.replace(curtain));
}

// An observer runs before the browser paints, so a new hand is veiled before it can be seen.
new MutationObserver(() => {
  const [oldRevision, oldRound] = [revision, round];
  [revision, round] = [one("#table").dataset.revision, roundOnShow()];
  if (revision === oldRevision && round === oldRound) return;
  if (round !== oldRound) page.toggleAttribute("data-veiled", round !== null);
  changes += 1;
  after(page.hasAttribute("data-veiled") ? 0 : SETTLE_MS, ask);
}).observe(page, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-revision", "data-round", "hidden"],
});
after(SETTLE_MS, ask); // The table may have changed before this script arrived.
