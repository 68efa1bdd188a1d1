// A form's unsent answers, kept with the page's entry in the history. They outlast a reload, Back,
// and a tablet that discards the tab, while a new visit starts afresh.

const OF_THIS_PAGE = ["csrfmiddlewaretoken", "key"];

export function keep(form) {
  const answers = [...new FormData(form)].filter(([name]) => !OF_THIS_PAGE.includes(name));
  const unfolded = [...form.querySelectorAll("details[id][open]")].map(({ id }) => id);
  try {
    history.replaceState({ ...history.state, draft: { answers, unfolded } }, "");
  } catch {
    // Safari limits how often. The next edit is kept, with this one.
  }
}

/** Fills the form in. Returns every answer, even to a question not yet drawn, or null with no draft. */
export function restore(form) {
  const { draft } = history.state ?? {};
  if (!draft) return null;
  const answers = new URLSearchParams(draft.answers);
  for (const field of form.querySelectorAll("input, select, textarea")) {
    const { name, type, value } = field;
    if (OF_THIS_PAGE.includes(name)) answers.set(name, value);
    else if (["checkbox", "radio"].includes(type)) field.checked = answers.getAll(name).includes(value);
    else if (answers.has(name)) field.value = answers.get(name);
  }
  for (const id of draft.unfolded) document.getElementById(id)?.toggleAttribute("open", true);
  return answers;
}
