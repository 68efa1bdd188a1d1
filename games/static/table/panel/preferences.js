// The panel's switches. Each acts at once, through an attribute of <html>, and is then saved.

import { addresses, all, memory, post, prefers } from "../page.js";

/** A switch with a `name` belongs to the account, and any other to this device. */
export function watchSwitches(onChange) {
  for (const box of all("[data-preference]")) {
    const { preference } = box.dataset;
    const apply = (on) => document.documentElement.toggleAttribute(`data-${preference}`, on);
    if (!box.name) apply(memory.get(preference) === "true");
    box.checked = prefers(preference);
    box.addEventListener("change", () => {
      apply(box.checked);
      onChange();
      if (!box.name) return memory.set(preference, box.checked);
      // If saving fails, the choice still holds until the page is left.
      post(addresses.preferences, new URLSearchParams({ [box.name]: box.checked })).catch(() => {});
    });
  }
}
