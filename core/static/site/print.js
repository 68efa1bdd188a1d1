// A button that prints the page, since a tablet's own is hard to find.

document.addEventListener("click", async ({ target }) => {
  if (!target.closest("[data-print]")) return;
  // Wait for images, or QR codes could print blank.
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
});
