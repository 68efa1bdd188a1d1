// On a phone the side panel fills the screen, so Back should close it and not leave the game.

/** Returns what to call whenever the dialog has been opened. */
export function closeOnBack(dialog) {
  let unwinding = false; // True while our own history.back() is pending.

  const hasEntry = () => Boolean(history.state?.dialog);
  const addEntry = () => unwinding || hasEntry() || history.pushState({ dialog: true }, "");

  dialog.addEventListener("close", () => {
    if (dialog.open || unwinding || !hasEntry()) return;
    unwinding = true;
    history.back();
  });
  window.addEventListener("popstate", () => {
    const ours = unwinding;
    unwinding = false;
    if (!ours) dialog.close();
    else if (dialog.open) addEntry();
  });
  return addEntry;
}
