// The side panel: scores, chat, the log, and everything else about the table. The scores, the chat
// and the table's controls are loaded once, and fetch themselves again on an event.

import { closeOnBack } from "./back.js";
import * as chatColumn from "../chat/chat-column.js";
import { all, onTap, one } from "../page.js";

const panel = one("#panel");
const opened = closeOnBack(panel);

const isOpen = (name) => panel.open && !one(`#page-${name}`).hidden;

onTap("[data-panel]", async ({ dataset }) => {
  if (dataset.panel === "chat" && chatColumn.hasRoom()) {
    chatColumn.want(panel.open || undefined);
    return panel.close();
  }
  await open(dataset.panel);
  if (dataset.scrollTo) document.getElementById(dataset.scrollTo)?.scrollIntoView();
});
onTap("#close-panel", () => panel.close());
panel.addEventListener("click", ({ target }) => target === panel && panel.close());
// Close the panel after a reaction, so that its bubble can be seen.
document.addEventListener("reacted", () => panel.close());

async function open(name) {
  for (const page of all(".panel-page", panel)) page.hidden = page.id !== `page-${name}`;
  for (const tab of all("nav [data-panel]", panel)) {
    tab.setAttribute("aria-current", tab.dataset.panel === name);
  }
  if (!panel.open) {
    panel.showModal();
    opened();
    one("[aria-current=true]", panel).focus();
  }
  const place = one(`#page-${name} [data-url]`);
  if (!place) return;
  if (place.childElementCount === 0) await htmx.ajax("GET", place.dataset.url, place);
  else document.dispatchEvent(new Event(name === "chat" ? "table-chat" : "table-changed"));
}

export function affairsChanged() {
  if (isOpen("scores") || isOpen("more")) document.dispatchEvent(new Event("table-changed"));
}
