// A round's result stays until the player dismisses it. A rematch takes them along.

import { goUnasked } from "../../site/pending-requests.js";
import { celebrate, showerCards } from "../effects/flying-cards.js";
import { addresses, onTap, one, post } from "../page.js";

const SHOWDOWN_MS = 1400; // By when the hands have turned over.

let showing = null;
let waitingForRematch = false;

onTap("#dismiss", async () => {
  const round = new URLSearchParams({ round: one("#result").dataset.round });
  // If this fails the result stays, and the page already says that there is no connection.
  await post(addresses.dismiss, round).catch(() => {});
});

export function paint() {
  const result = one("#result");
  const { round = "standings", rematch } = result.dataset;
  const now = result.hidden ? null : round;
  if (rematch && waitingForRematch) goUnasked(() => location.assign(rematch));
  waitingForRematch = now === "standings" && !rematch;
  // One result may follow another, and to the tap guard its button must be a new one.
  one("#dismiss")?.setAttribute("data-means", `dismiss ${round}`);
  if (now === showing) return;
  showing = now;
  for (const part of [result, one(".result-sheet")]) part?.scrollTo(0, 0);
  if (now === null) return;
  one("#result-title").focus({ preventScroll: true });
  celebrate(one("#result-title"), now === "standings" ? 0 : SHOWDOWN_MS);
  if (one(".winners", result)) showerCards();
}
