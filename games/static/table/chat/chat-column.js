// Where there is room the chat sits beside the table, and the Chat button shows or hides it.

import { all, memory, one } from "../page.js";

const ROOM = matchMedia("(min-width: 70rem) and (min-height: 34rem)");
const AMPLE_ROOM = matchMedia("(min-width: 80rem)");
const column = one("#chat-column");
const chat = one("#page-chat > [data-url]");

// Someone alone with bots has nobody to talk to, and a tablet keeps its room for cards until asked.
const lastWish = memory.get("chat-column") ?? String(AMPLE_ROOM.matches);
let isWanted = Boolean(column?.hasAttribute("data-company")) && lastWish === "true";

export const hasRoom = () => Boolean(column) && ROOM.matches;

/** Shows or hides the column. With no `wanted`, toggles it. */
export function want(wanted = !isWanted) {
  isWanted = wanted;
  memory.set("chat-column", wanted);
  arrange();
}

function arrange() {
  column.hidden = !(isWanted && hasRoom());
  const home = hasRoom() ? column : one("#page-chat");
  if (chat.parentNode !== home) home.append(chat);
  if (hasRoom() && !one("#page-chat").hidden) one("#panel").close();
  paint();
  if (column.hidden) return;
  if (chat.childElementCount === 0) htmx.ajax("GET", chat.dataset.url, chat);
  else document.dispatchEvent(new Event("table-chat"));
}

export function paint() {
  for (const button of all(".bar [data-panel=chat]")) {
    if (hasRoom()) button.setAttribute("aria-expanded", !column.hidden);
    else button.removeAttribute("aria-expanded");
  }
}

if (column) {
  ROOM.addEventListener("change", arrange);
  arrange();
}
