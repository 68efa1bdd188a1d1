// Comforts for the account pages: sending a link, seeing a password, and surviving a double tap.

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
  // A browser would remember a visible password as ordinary text.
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
