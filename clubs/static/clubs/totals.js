// Typing a game's totals with no mouse: Enter moves on, and saves after the last box that needs it.

const form = document.getElementById("final-totals");
const inputs = [...form.querySelectorAll("input:not([type=hidden])")];
const unsaved = inputs.filter((input) => input.closest("[data-unsaved]"));
// A table that is filled in already is passed over, as it has no slip in the pile.
const stops = unsaved.length ? unsaved : inputs.filter((input) => !input.value);

function goTo(input) {
  input.focus();
  input.select();
}

form.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !inputs.includes(target)) return;
  const next = inputs
    .slice(inputs.indexOf(target) + 1)
    .find((input) => stops.includes(input) || input.closest("section") === target.closest("section"));
  if (!next) return;
  event.preventDefault();
  goTo(next);
});

if (stops.length) goTo(stops[0]);
