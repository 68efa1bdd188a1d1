"""A lesson's table: its words in place of the prompt, and previews that allow only its step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.safestring import SafeString

from games.lessons.lesson import NOT_THIS_MOVE, Lesson, Own, Step, Watched
from games.models import Status
from games.rules import moves
from games.rules.cards import Cards, name
from games.rules.game import Json
from games.rules.glossary import sentences
from games.screens import previews, results
from games.screens.choices import Choice, Preview, Tap
from games.screens.partials import draw
from games.screens.screen import AnyScreen
from games.storage.snapshot import Snapshot

LEARNER = 0
NOT_NOW = "That is not part of this step."
NOT_YET = "Choose the cards first."
WAIT = "Nothing to tap just yet: watch the bot’s turn."


def regions(snapshot: Snapshot, lesson: Lesson) -> dict[str, str]:
    """The regions in which a lesson differs from an ordinary table."""
    found: dict[str, str] = {
        "heading": draw("games/table/lesson/_heading.html", game=snapshot.game)
    }
    if snapshot.status == Status.FINISHED:
        found["prompt"] = _prompt(lesson, lesson.length, idea=lesson.score)
        found["result"] = draw(
            "games/table/lesson/_result.html", sheet=results.sheet(snapshot, 0), game=snapshot.game
        )
    elif snapshot.is_running:
        due, done = lesson.script[snapshot.version], lesson.steps_before(snapshot.version)
        if isinstance(due, Watched):
            found["prompt"] = _prompt(lesson, done, idea=due.idea)
        else:
            found["prompt"] = _prompt(lesson, done, steps=due.steps)
    return found


def answer(snapshot: Snapshot, lesson: Lesson, screen: AnyScreen, asked: Json) -> Json:
    """The game's own preview, narrowed to the step. Cards outside the step are deselected."""
    view, due = snapshot.view(LEARNER), lesson.script[snapshot.version]
    choice = Choice(moves.read_cards(asked.get("selected", [])), asked.get("staged"))
    if isinstance(due, Watched):
        targets = dict.fromkeys(screen.preview(view, Choice()).targets, Tap(refused=WAIT))
        slip = WAIT if choice.selected else ""
        told = {"selected": (), "lesson": {"version": snapshot.version, "slip": slip}}
        return previews.as_json(screen, Preview(targets), running=True) | told

    place, staged = _reached(screen, view, due, choice.staged)
    step = due.steps[place]
    wanted, chosen = Counter(step.cards), Counter(choice.selected)
    kept, missing = tuple((chosen & wanted).elements()), tuple((wanted - chosen).elements())
    real = screen.preview(view, Choice(kept if missing else step.cards, staged))
    # A game may choose cards that a player has no choice about.
    offered = not kept and not real.suggestion_yields and Counter(real.suggested) == wanted
    if offered:
        kept, missing, real = step.cards, (), screen.preview(view, Choice(step.cards, staged))
    narrowed = replace(
        real,
        targets={it: _narrowed(step, it, tap, missing) for it, tap in real.targets.items()},
        say="",
        note="",
        suggested=(),
        suggestion_yields=False,
    )
    strays = [*(chosen - wanted)]
    return previews.as_json(screen, narrowed, running=True) | {
        "selected": kept,
        "point": None if missing else step.target,
        "lesson": {
            "version": snapshot.version,
            "step": place,
            "cards": missing,
            "slip": f"The {name(strays[-1])} is not needed just now. {step.do}" if strays else "",
        },
    }


def _prompt(lesson: Lesson, done: int, *, idea: str = "", steps: Sequence[Step] = ()) -> SafeString:
    numbered = list(enumerate(steps, done + 1))
    return draw(
        "games/table/lesson/_prompt.html",
        length=lesson.length,
        done=done,
        idea=idea,
        steps=numbered,
    )


def _reached(screen: AnyScreen, view: object, due: Own, given: object) -> tuple[int, object]:
    """The step that the staged cards have reached. Any other staging restarts the move."""
    staged = None
    for place, step in enumerate(due.steps):
        if staged == given:
            return place, staged
        staged = screen.preview(view, Choice(step.cards, staged)).targets[step.target].staged
    return 0, None


def _narrowed(step: Step, target: str, tap: Tap, missing: Cards) -> Tap:
    if target != step.target:
        # The rules' reason is about the chosen cards, so it helps only once they are the step's.
        reason = tap.refused if step.cards and not missing else NOT_NOW
        return Tap(refused=sentences(reason if tap.refused else NOT_THIS_MOVE, step.do))
    if missing:
        return Tap(refused=f"{NOT_YET} {step.do}")
    question = None if tap.question and tap.question.optional else tap.question
    return replace(tap, lit=True, question=question)
