// Copying and sending a link. Over plain http a browser has neither a clipboard nor a share sheet.

async function copy(input) {
  input.focus();
  input.setSelectionRange(0, input.value.length);
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async (event) => {
  const sender = event.target.closest("[data-share]");
  // Without a share sheet, the link itself opens a text message.
  if (sender && navigator.share) {
    event.preventDefault();
    const text = new URL(sender.href).searchParams.get("body");
    // It rejects when the person closes the sheet, which is no fault.
    navigator.share({ text }).catch(() => {});
  }

  const copier = event.target.closest("[data-copy]");
  if (copier) {
    const copied = await copy(document.getElementById(copier.dataset.copy));
    const said = document.getElementById(`${copier.dataset.copy}-said`);
    said.textContent = copied ? "Copied." : "It is selected: copy it from the box.";
    if (copied) copier.focus();
  }
});
