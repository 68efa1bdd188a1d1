// Stops a list that is too large before it is sent: the server would turn the whole request away.

for (const field of document.querySelectorAll("#paste [data-most]")) {
  field.addEventListener("input", () => {
    const size = field.files ? (field.files[0]?.size ?? 0) : field.value.length;
    field.setCustomValidity(size > Number(field.dataset.most) ? field.dataset.tooMuch : "");
    field.reportValidity();
  });
}
