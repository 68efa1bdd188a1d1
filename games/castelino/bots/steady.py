"""The baseline bot: throws the most points, takes an open card that it can pair, declares at 7."""

from random import Random

from games.bots.bot import Decision, Knowledge
from games.castelino.bots import decisions
from games.castelino.rules import checks
from games.castelino.rules.state import View, total

DECLARES_AT = 7


def decide(known: Knowledge[View], rng: Random) -> Decision:
    return by_the_book(known.view)


def by_the_book(view: View) -> Decision:
    if view.total <= DECLARES_AT and checks.why_not_declare(view) is None:
        return decisions.declare(view, f"a hand of {view.total} is hard to beat")
    throw, take = max(checks.legal_turns(view), key=lambda it: (total(it[0]), it[1] == "open"))
    return decisions.turn(view, throw, take, "that gets rid of the most points")
