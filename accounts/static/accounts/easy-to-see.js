// The one switch acts at once, without a reload that would lose a typed name, and is then saved.

import { fetchInTurn } from "../site/busy.js";

const form = document.getElementById("easy-to-see");

form.addEventListener("change", ({ target }) => {
  document.documentElement.toggleAttribute("data-easy-to-see", target.checked);
  target.scrollIntoView({ block: "nearest" });
  // Scripts that measure the layout must measure it again.
  window.dispatchEvent(new Event("resize"));
  const body = new URLSearchParams(new FormData(form));
  fetchInTurn(form.action, { method: "POST", body, keepalive: true }).catch(() => {});
});
