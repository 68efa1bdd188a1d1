// Keeps the home page or a waiting room up to date.

import { noticeFor, withdraw } from "../site/notices.js";
import { afterOwnActions, goUnasked } from "../site/pending-requests.js";
import { Socket } from "../site/socket.js";

const OFFLINE_AFTER_MS = 2000;

const live = document.getElementById("live");
const [offline, notice, gone] = ["offline", "notice", "gone"].map((name) =>
  document.getElementById(`live-${name}`),
);
let offlineSoon = null;

function tell(text) {
  notice.textContent = text;
  notice.hidden = false;
}

/** The socket sends a row that it has sent before as empty, so only it may update the list. */
function showOpenTables({ html }) {
  const target = document.getElementById("open-tables");
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const row of content.querySelectorAll("li:empty")) {
    row.replaceWith(document.getElementById(row.id).cloneNode(true));
  }
  const text = [...content.children].map((it) => it.outerHTML).join("");
  target.toggleAttribute("hx-morph-skip", true);
  return htmx.swap({ sourceElement: target, target, text, swap: "innerMorph" });
}

const handlers = {
  open_tables: showOpenTables,
  changed: () => document.dispatchEvent(new Event("refresh")),
  here: () => document.dispatchEvent(new Event("refresh")),
  // A passing word gives way to the next. A note has a line of its own.
  notice: (news) => (news.path || news.topic ? notice.after(noticeFor(news)) : tell(news.text)),
  withdrawn: withdraw,
  refused: ({ reason }) => tell(reason),
  // The game has started.
  screen: () => goUnasked(() => location.reload()),
  gone: (news) => afterOwnActions(() => close(news)),
};

function close({ reason, url }) {
  document.querySelector("[data-part]")?.remove();
  gone.querySelector("h1").textContent = reason;
  gone.querySelector("a").href = url;
  gone.hidden = false;
}

function showState(connected) {
  if (connected) {
    clearTimeout(offlineSoon);
    offlineSoon = null;
    offline.hidden = true;
  } else {
    offlineSoon ??= setTimeout(() => (offline.hidden = false), OFFLINE_AFTER_MS);
  }
}

new Socket(live.dataset.socket, (message) => handlers[message.type]?.(message), showState);
