"""Checks of a page as it is drawn. They run in the browser: see layout_checks.js."""

from pathlib import Path

CHECKS = Path(__file__).with_suffix(".js").read_text()
SMALLEST_WORD = 14

ALWAYS_IN_VIEW = ["#hand .card", "#stock", "#pile", ".guide", "#latest, #since"]
PARTS = (
    ".bar, .others .place, #latest, #since, .heap, #pile-note,"
    " .own .book, .me, .controls > *, .controls > * > *, .guide, #hand p"
)


def resize(page, size):
    """The table fits itself to a new size in the frame after the one that brings it."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(
        "async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }"
    )


def faults(page, *checks):
    """Each check is the name of one in layout_checks.js, and what to give it."""
    script = f"checks => checks.flatMap(([name, given]) => ({CHECKS})[name](given))"
    return page.evaluate(script, checks)


def faults_of_the_table(page, in_view=(), smallest_word=SMALLEST_WORD):
    return faults(
        page,
        ["scrolling", None],
        ["outOfView", [*ALWAYS_IN_VIEW, *in_view]],
        ["overlapping", PARTS],
        ["overlapping", ".others .book"],
        ["smallTargets", "#table :is(button, a)"],
        ["smallWords", ["#page", smallest_word]],
        ["brokenWords", "#page"],
    )


def faults_on_every_screen(page, sizes, measure=faults_of_the_table, **options):
    found = []
    for size in sizes:
        resize(page, size)
        found += [f"{size}: {fault}" for fault in measure(page, **options)]
    return found
