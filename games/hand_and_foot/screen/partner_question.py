"""“Partner, may I go out?”: asking, and answering."""

from games.hand_and_foot.rules import advice, checks, going_out
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen.staged_plays import Staging
from games.screens.choices import Question, Tap, attempt
from games.screens.partials import remembered

QUESTION = "Partner, may I go out?"
ANSWERS = {True: "Yes, go out", False: "No, not yet"}

_buttons = remembered("hand-and-foot/_partner_question.html")


def targets(view: View, staging: Staging) -> dict[str, Tap]:
    if not view.options.must_ask:
        return {}
    return {
        "ask": attempt(_ask, view, staging),
        "yes": attempt(_answer, view, staging, True),
        "no": attempt(_answer, view, staging, False),
    }


def buttons(view: View) -> str:
    if advice.must_answer(view):
        return _buttons(yes=ANSWERS[True], no=ANSWERS[False])
    return _buttons(question=QUESTION) if view.options.must_ask and advice.can_ask(view) else ""


def is_all_that_is_left(view: View, staging: Staging) -> bool:
    """Whether a yes is all that going out would still need, with the staged cards laid."""
    needs = going_out.checklist(view, staging.check(view).books)
    return [need.what for need in needs if not need.met] == ["yes"] and advice.can_ask(view)


def _ask(view: View, staging: Staging) -> Tap:
    checks.check_ask(view)
    in_vain = any(need.what == "partner" and not need.met for need in going_out.checklist(view))
    doubt = "You cannot go out until your partner’s foot is picked up. Ask anyway?"
    return Tap(
        move={"type": "ask"},
        staged=staging.as_json(),
        keeps_selection=True,
        question=Question(doubt, "Ask") if in_vain else None,
        lit=is_all_that_is_left(view, staging),
    )


def _answer(view: View, staging: Staging, yes: bool) -> Tap:
    checks.check_answer(view)
    return Tap(move={"type": "answer", "yes": yes}, staged=staging.as_json(), keeps_selection=True)
