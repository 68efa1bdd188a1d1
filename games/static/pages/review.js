// Stepping through a round without loading the page again. The slider holds the move that is wanted.

const scrub = document.getElementById("scrub");
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };
let shown = scrub.value;
let fetching = false;

/** Resolves to whether the cards now show this move. */
async function fetchStep(move) {
  const response = await fetch(`${location.pathname}?move=${move}`, {
    headers: { "HX-Request": "true" },
  }).catch(() => null);
  const text = response?.ok && !response.redirected && (await response.text().catch(() => ""));
  if (!text) return false;
  const target = document.getElementById("review");
  await htmx.swap({ sourceElement: target, target, text, swap: "outerMorph" });
  return true;
}

async function show(move) {
  scrub.value = move;
  if (fetching) return;
  fetching = true;
  // Taps that come faster than the answers are not lost: the last one wins.
  while (shown !== scrub.value) {
    const wanted = scrub.value;
    const arrived = await fetchStep(wanted);
    if (arrived) shown = wanted;
    else scrub.value = shown;
    document.getElementById("no-step").hidden = arrived;
  }
  fetching = false;
  history.replaceState(history.state, "", `?move=${shown}`);
}

/** Counts from the slider's move, since the button's own value may be stale. */
function nextStop(button) {
  const way = Number(button.dataset.jump);
  const stops = button.closest("[data-stops]").dataset.stops.split(" ");
  const ahead = stops.filter((stop) => (stop - scrub.value) * way > 0);
  return (way > 0 ? ahead.shift() : ahead.pop()) ?? scrub.value;
}

document.getElementById("steps").addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter } = event;
  const { step, jump } = submitter.dataset;
  if (step) show(scrub.valueAsNumber + Number(step));
  else show(jump ? nextStop(submitter) : submitter.value);
  if (submitter.closest("#moments")) document.getElementById("review").scrollIntoView();
});

// On a phone the slider and the jumps are folded away, to leave room for the cards.
document.getElementById("more-steps").addEventListener("click", ({ currentTarget }) => {
  currentTarget.setAttribute("aria-expanded", document.body.classList.toggle("jumping"));
});

scrub.addEventListener("input", () => show(scrub.value));

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (event.key in KEYS && !modified && event.target !== scrub) {
    show(scrub.valueAsNumber + KEYS[event.key]);
  }
});
