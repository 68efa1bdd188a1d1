// What the table shows of its chat while the chat itself is shut: the dot, and bubbles.
// The server says what is new, since only it knows whom this player has muted and what they have read.

import { fetchInTurn } from "../../site/busy.js";
import * as bubbles from "./bubbles.js";
import * as column from "./chat-column.js";
import { announce } from "../panel/log.js";
import { addresses, all, isShown, mySeat, one, post } from "../page.js";
import { sound } from "../effects/sound.js";

const atFirst = JSON.parse(one("#chat-news")?.textContent ?? "null");

let counter = Number(addresses.chat);
let unread = atFirst?.unread ?? 0;
let heard = atFirst?.said.at(-1)?.id ?? 0;
let asked = 0;

const isOpen = () => Boolean(one("#panel-chat")) && isShown(one("#panel-chat"));

document.addEventListener("chat-read", readElsewhere);
document.addEventListener("htmx:after:swap", paint);

export function tableChanged(frame) {
  if (!atFirst) return;
  const changed = frame.chat !== counter;
  counter = frame.chat;
  if (changed && isOpen()) document.dispatchEvent(new Event("table-chat"));
  // A full screen update may follow a sleep, during which the chat was read on another device.
  if (changed || (unread && frame.type === "screen")) ask();
}

export function readElsewhere() {
  if (atFirst) ask();
}

async function ask(send = fetchInTurn) {
  const turn = ++asked;
  const news = await send(addresses.chatNews)
    .then((response) => response.json())
    .catch(() => null);
  if (turn !== asked) return;
  if (!news) return (counter = null);
  const fresh = news.said.filter(({ id }) => id > heard);
  heard = fresh.at(-1)?.id ?? heard;
  bubbles.keepOnly(news.said);
  fresh.forEach(bubbles.show);

  const theirs = fresh.filter(({ seat }) => seat !== mySeat());
  if (theirs.length) sound("chat");
  if (!isOpen()) for (const { name, text } of theirs) announce(`${name} says: ${text}`);

  // A reaction is shown whole in its bubble, so it does not mark the chat unread.
  const seen = theirs.filter((line) => line.is_reaction && !document.hidden && !one("dialog[open]"));
  if (seen.length && seen.length === news.unread) {
    return ask((url) => post(url, new URLSearchParams({ read: seen.at(-1).id })));
  }
  unread = news.unread;
  paint();
}

export function paint() {
  bubbles.paint();
  column.paint();
  const isLit = unread > 0 && !isOpen();
  for (const button of all("[data-panel=chat]")) {
    button.classList.toggle("unread", isLit);
    button.setAttribute("aria-label", isLit ? "Chat, new messages" : "Chat");
  }
}
