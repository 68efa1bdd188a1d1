// Changing a seating that is not yet dealt: tap one name, then another.

let first = null;

function mark() {
  for (const button of document.querySelectorAll("[data-place]")) {
    button.setAttribute("aria-pressed", button.dataset.place === first);
  }
  if (!document.querySelector("[data-place][aria-pressed=true]")) first = null;
}

document.addEventListener("click", ({ target }) => {
  const place = target.closest("[data-place]")?.dataset.place;
  if (!place) return;
  if (first && first !== place) {
    const { form } = document.getElementById("swap-one");
    form.elements.one.value = first;
    form.elements.other.value = place;
    htmx.trigger(form, "submit");
  }
  first = first ? null : place;
  mark();
});

document.addEventListener("htmx:after:swap", mark);
