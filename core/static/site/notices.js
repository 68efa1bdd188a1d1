// Notices on an open page: one for each cause, which goes when the cause does.

const shown = () => [...document.querySelectorAll("[data-cause]")];
const LONGEST_TIMER_MS = 2 ** 31 - 1; // A longer one would fire at once.
const removeAfter = (notice, seconds) => setTimeout(() => notice.remove(), Math.min(seconds * 1000, LONGEST_TIMER_MS));

/** The page that answers a notice leads back here. */
function answerLink(path) {
  const href = `${path}?next=${encodeURIComponent(location.pathname)}`;
  const link = document.createElement("a");
  return Object.assign(link, { href, className: "button small primary", textContent: "Answer" });
}

export function withdraw({ topic }) {
  for (const notice of shown()) if (notice.dataset.cause === topic) notice.remove();
}

/** The element for a socket's `notice`, for the caller to place. An earlier one of its cause goes. */
export function noticeFor({ text, path, topic = text, seconds }) {
  withdraw({ topic });
  const notice = Object.assign(document.createElement("p"), { className: "notice row spread" });
  notice.dataset.cause = topic;
  notice.append(text);
  if (path) notice.append(answerLink(path));
  if (seconds) removeAfter(notice, seconds);
  return notice;
}

for (const notice of shown()) if (notice.dataset.seconds) removeAfter(notice, notice.dataset.seconds);
