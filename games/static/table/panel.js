// The side panel: scores, chat, the log, and everything else about the table.

import { addresses, all, memory, onTap, one } from "./page.js";
import { announce } from "./log.js";
import { sound } from "./sound.js";

const panel = one("#panel");
const CHAT_READ = `chat-read:${addresses.socket}`;

let chat = Number(addresses.chat);

const isOpen = (name) => panel.open && !one(`#panel-${name}`).hidden;

onTap("[data-panel]", ({ dataset }) => open(dataset.panel));
onTap("#close-panel", () => panel.close());
panel.addEventListener("click", ({ target }) => target === panel && panel.close());

function open(name) {
  for (const section of all(".panel-page", panel)) section.hidden = section.id !== `panel-${name}`;
  for (const tab of all("nav [data-panel]", panel)) {
    tab.setAttribute("aria-current", tab.dataset.panel === name);
  }
  if (!panel.open) {
    panel.showModal();
    one("[aria-current=true]", panel).focus();
  }
  if (name === "chat") loadChat();
  else load(one(`#panel-${name} [data-url]`));
}

function load(place, how = {}) {
  return place && htmx.ajax("GET", place.dataset.url, { source: place, target: place, ...how });
}

/** After the first time only the lines are replaced, so that a half-typed message survives. */
async function loadChat() {
  const target = one("#chat-lines");
  memory.set(CHAT_READ, chat);
  paint();
  await load(one("#panel-chat [data-url]"), target ? { target, select: "#chat-lines", swap: "outerMorph" } : {});
  one("#chat-lines")?.lastElementChild?.scrollIntoView({ block: "nearest" });
}

export function chatIsAt(counter) {
  if (counter === chat || !one("#panel-chat")) return;
  chat = counter;
  if (isOpen("chat")) return loadChat();
  announce("There is a new message in the chat.");
  sound("chat");
  paint();
}

export function paint() {
  const unread = chat !== Number(memory.get(CHAT_READ));
  for (const button of all("[data-panel=chat]")) {
    button.classList.toggle("unread", unread);
    button.setAttribute("aria-label", unread ? "Chat, new messages" : "Chat");
  }
}
