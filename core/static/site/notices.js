// A notice from a socket may name a page that answers it, which then leads back here.

export function answerLink(path) {
  const href = `${path}?next=${encodeURIComponent(location.pathname)}`;
  const link = document.createElement("a");
  return Object.assign(link, { href, className: "button small primary", textContent: "Answer" });
}
