// The keyboard's way into and out of a staged group that a preview has spread out.

import { selection } from "../hand/hand.js";
import { one } from "../page.js";

let opener = null; // What had the focus before, while the group is spread out.

export function moveFocus() {
  const first = one("#taking-back button");
  if (first && !opener) {
    opener = document.activeElement;
    first.focus({ preventScroll: true });
  } else if (opener && !first) {
    if (!selection().length) opener.focus({ preventScroll: true });
    opener = null;
  }
}

/** Returns whether there was a group to close. */
export function close() {
  const leave = one("[data-target=back-none]");
  leave?.click();
  return leave !== null;
}
