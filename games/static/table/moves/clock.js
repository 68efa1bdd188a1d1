// Counts down to the turn's deadline, by the server's time: a tablet's own clock may be wrong.

import { announce } from "../panel/log.js";
import { addresses, isMyTurn, one } from "../page.js";
import { sound } from "../effects/sound.js";

const UNITS = [["day", 86400], ["hour", 3600]];
const skew = Number(addresses.now) - Date.now() / 1000;

let warnedOf = null;

function inWords(seconds) {
  for (const [unit, length] of UNITS) {
    if (seconds >= 2 * length) return `${Math.round(seconds / length)} ${unit}s`;
  }
  if (seconds >= 600) return `${Math.round(seconds / 60)} min`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function paint() {
  const clock = one("#clock");
  const { deadline, warn } = clock.dataset;
  if (!deadline) return;
  const now = Date.now() / 1000 + skew;
  const left = inWords(Math.max(0, Math.round(deadline - now)));
  const late = now >= warn;
  clock.textContent = late ? `Only ${left} left` : `${left} left`;
  clock.classList.toggle("late", late);
  if (late && isMyTurn() && warnedOf !== deadline) {
    warnedOf = deadline;
    announce(`Only ${left} left. After that a bot plays this turn for you.`);
    sound("hurry");
  }
}

setInterval(paint, 1000);
