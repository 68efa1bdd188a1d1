// Back must not bring up a page of someone who has since signed out. Over plain http, WebKit keeps
// one in its back-forward cache despite `no-store`, so blank it on leaving and reload it on return.

const visit = document.querySelector("meta[name=visit]");

if (visit.hasAttribute("data-private")) {
  window.addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) return;
    document.body.style.opacity = 0; // Unlike `hidden`, this keeps the place that was scrolled to.
    document.body.inert = true;
    document.title = "";
  });
  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    if (visit.content === "GET") location.reload();
    else location.replace(location.pathname + location.search); // A reload would post again.
  });
}
