// A pad's offline copy stays only while the person who opened the pad is the one signed in.
// Each copy is a cache named `pad-copy:<person>:<path>`.

const { person, accountsUrl } = document.querySelector("meta[name=pads]").dataset;

export const OWN = `pad-copy:${person}:`;

async function deleteCopies(isKept) {
  const names = (await caches.keys()).filter((name) => name.startsWith("pad-copy:") && !isKept(name));
  await Promise.all(names.map((name) => caches.delete(name)));
}

// The Cache API needs HTTPS, and it rejects where the browser allows this site no storage.
if ("caches" in window) {
  deleteCopies((name) => name.startsWith(OWN)).catch(() => {});
  // The signal may fail between signing out, or switching, and the page that follows.
  document.addEventListener("submit", ({ target }) => {
    const { pathname } = new URL(target.getAttribute("action") ?? "", location.href);
    if (pathname.startsWith(accountsUrl)) deleteCopies(() => false).catch(() => {});
  });
}
