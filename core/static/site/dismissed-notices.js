// A dismissed notice with a data-key stays hidden in this tab, however often it is fetched again.

const name = (notice) => `put-away:${notice.dataset.key}`;

export function hidePutAway(place) {
  for (const notice of place.querySelectorAll("[data-key]")) {
    notice.hidden = sessionStorage.getItem(name(notice)) !== null;
  }
}

document.addEventListener("click", ({ target }) => {
  const notice = target.closest("[data-put-away]")?.closest("[data-key]");
  if (!notice) return;
  notice.hidden = true;
  sessionStorage.setItem(name(notice), "");
});
