// A second tap on a plain form would throw away the answer to the first, which may have taken a
// name, spent a code or switched the account.

const SECOND_TAP_MS = 5000;
const sentAt = new Map();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < SECOND_TAP_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// The back-forward cache may restore the page with its state as it was left.
window.addEventListener("pageshow", ({ persisted }) => persisted && sentAt.clear());
