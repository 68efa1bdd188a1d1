// The account pages: sharing a link, showing a password, and ignoring a second submit.

import "../site/sharing.js";

function addShowButton(input) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "button small";
  const label = () => {
    const verb = input.type === "password" ? "Show" : "Hide";
    button.textContent = verb;
    button.setAttribute("aria-label", `${verb} what you typed`);
  };
  button.setAttribute("aria-controls", input.id);
  button.addEventListener("click", () => {
    input.type = input.type === "password" ? "text" : "password";
    label();
  });
  // Hide the password before sending, or the browser saves it as ordinary autofill text.
  input.form.addEventListener("submit", () => {
    input.type = "password";
    label();
  });
  label();

  const row = document.createElement("div");
  row.className = "password";
  input.replaceWith(row);
  row.append(input, button);
}

document.querySelectorAll(".account input[type=password]").forEach(addShowButton);
document.querySelector(".account [aria-invalid=true]")?.focus();
