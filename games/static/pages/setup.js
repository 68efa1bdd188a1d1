// Choosing a set of rules fills in the single rules, and marks those that are then changed.

const form = document.getElementById("setup");
const sets = JSON.parse(document.getElementById("rule-sets").textContent);
const { preset, shown, size } = form.elements;
const badge = document.getElementById("changes");
let sizeChosen = form.dataset.sizeChosen !== undefined;

const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value));
const valueOf = (field) => asText(field.type === "checkbox" ? field.checked : field.value);

function fillIn(set) {
  for (const [name, value] of Object.entries(set.options)) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = value;
    else field.value = asText(value);
  }
  if (!sizeChosen || !set.sizes.includes(Number(size.value))) size.value = set.size;
}

function markChanges() {
  let changes = 0;
  for (const [name, value] of Object.entries(sets[shown.value]?.options ?? {})) {
    const field = form.elements[name];
    const changed = valueOf(field) !== asText(value);
    field.closest(".field").classList.toggle("changed", changed);
    changes += changed;
  }
  badge.textContent = `${changes} changed`;
  badge.hidden = !changes;
}

form.addEventListener("change", ({ target }) => {
  if (target === size) sizeChosen = true;
  if (target.name === "preset") {
    fillIn(sets[preset.value]);
    shown.value = preset.value;
  }
  markChanges();
});
form.addEventListener("input", markChanges);

markChanges();
document.getElementById("refusal")?.focus();
