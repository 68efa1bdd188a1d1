"""A beginner: overlooks pairs and the open card, and declares on a hunch."""

from random import Random

from games.bots.bot import Decision, Knowledge
from games.castelino.bots import decisions
from games.castelino.rules import checks
from games.castelino.rules.state import View, total

DECLARES_BETWEEN = (5, 14)
OVERLOOKS_A_PAIR = 0.3
OVERLOOKS_THE_OPEN_CARD = 0.6


def decide(known: Knowledge[View], rng: Random) -> Decision:
    view = known.view
    if view.total <= rng.randint(*DECLARES_BETWEEN) and checks.why_not_declare(view) is None:
        return decisions.declare(view, f"a hand of {view.total} looks low")
    turns = list(checks.legal_turns(view))
    if rng.random() < OVERLOOKS_A_PAIR:
        turns = [(throw, take) for throw, take in turns if len(throw) == 1] or turns
    if rng.random() < OVERLOOKS_THE_OPEN_CARD:
        turns = [(throw, take) for throw, take in turns if take == "stock"]
    throw, take = max(turns, key=lambda it: (total(it[0]), it[1] == "open"))
    return decisions.turn(view, throw, take, "high cards are better gone")
