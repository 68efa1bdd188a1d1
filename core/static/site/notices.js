// A notice from a socket may link to a page that deals with it and then returns to this one.

export function answerLink(path) {
  const href = `${path}?next=${encodeURIComponent(location.pathname)}`;
  const link = document.createElement("a");
  return Object.assign(link, { href, className: "button small primary", textContent: "Answer" });
}
