// On a shared device, a tab that was left open must not go on showing the last person's page.

const KEY = "playing";
const { content: playing, dataset } = document.querySelector("meta[name=playing]");

try {
  if ("shared" in dataset) localStorage.setItem(KEY, playing);
} catch {
  // Without storage other tabs are not told, but the server still refuses their forms.
}

window.addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY || newValue === playing) return;
  document.body.style.visibility = "hidden";
  location.replace(location.pathname + location.search);
});
