// While the curtain is down, keeps the screen on, and chimes when one of its people is wanted.

import * as awake from "../effects/awake.js";
import { one } from "../page.js";
import { sound, wake } from "../effects/sound.js";

const whoIsWanted = () => one("#take-over")?.value;

let wanted = whoIsWanted(); // The table's page has chimed for them already.

new MutationObserver(() => {
  awake.paint();
  if (whoIsWanted() && whoIsWanted() !== wanted) sound("turn");
  wanted = whoIsWanted();
}).observe(one(".curtain"), { subtree: true, childList: true, attributes: true });

awake.paint();
wake(); // Some browsers let a tap on the table's page count for this one too.
