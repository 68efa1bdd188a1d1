"""Moves, with their reasons."""

from games.bots.bot import Decision
from games.castelino.rules.state import View
from games.rules.cards import Cards, name
from games.rules.words import listed


def declare(view: View, because: str) -> Decision:
    return Decision({"seat": view.seat, "type": "declare"}, f"Declare: {because}.")


def declare_lone_ace(view: View) -> Decision:
    return declare(view, "a player whose only card is an ace must")


def turn(view: View, throw: Cards, take: str, because: str) -> Decision:
    thrown = listed([f"the {name(card)}" for card in throw])
    picked = f"take the {name(view.open_card)}" if take == "open" else "pick up from the stock"
    return Decision(
        {"seat": view.seat, "type": "turn", "throw": list(throw), "take": take},
        f"Throw {thrown} and {picked}: {because}.",
    )
