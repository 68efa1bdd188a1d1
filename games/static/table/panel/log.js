// Reports of moves: the log, the latest move, "since your last turn", and the live region.

import * as fitting from "../layout/fit.js";
import { all, isLesson, make, mySeat, onTap, one } from "../page.js";

const LONGEST_LOG = 300;
const ANNOUNCEMENTS_KEPT = 10;

onTap("#close-since", hideSince);
onTap("#open-since", unfoldSince);
onTap("#hand button, #hint, #table [data-target]", hideSince);
document.addEventListener("visibilitychange", () => document.hidden || showSince());

export function announce(text) {
  const region = one("#announcer");
  region.append(make("p", "", text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild.remove();
}

/** A whole screen brings the log with it, newest last. The panel shows it newest first. */
export function takeFromScreen() {
  one("#log").replaceChildren(...all("#history li").reverse());
}

export function add(line) {
  const log = one("#log");
  log.prepend(make("li", "", line.text));
  if (log.children.length > LONGEST_LOG) log.lastElementChild.remove();
  // A round's last move comes with the next round's cards, and is no news of that round.
  const isNews = line.version > Number(one("#heading").dataset.firstVersion);
  one("#latest span").textContent = isNews ? line.text : one("#heading").dataset.opening;
  announce(line.text);
  if (isNews && (line.seat !== mySeat() || line.stand_in)) {
    addToTurn(line);
  } else {
    one("#since ol").replaceChildren();
    hideSince();
  }
}

/** One entry for a whole turn, so that the note leaves room for the other players. */
function addToTurn({ seat, text }) {
  const last = one("#since li:last-child");
  if (last?.dataset.mover === String(seat)) return last.append(` ${text}`);
  const turn = make("li", "", text);
  turn.dataset.mover = seat;
  one("#since ol").append(turn);
}

export function showSince() {
  one("#since").hidden = mySeat() === null || isLesson || !one("#since li");
  fitting.paint();
}

function unfoldSince() {
  one("#since").classList.add("unfolded");
  fitting.paint();
  one("#close-since").focus();
}

function hideSince() {
  const since = one("#since");
  if (since.hidden) return;
  const hadFocus = since.contains(document.activeElement);
  since.hidden = true;
  since.classList.remove("unfolded");
  if (hadFocus) one("#latest").focus();
  fitting.paint();
}
