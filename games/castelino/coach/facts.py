"""A move in words, and what a player could see that favoured it over another."""

from collections.abc import Iterator

from games.castelino.rules.checks import partners
from games.castelino.rules.state import View, total, value
from games.rules import cards
from games.rules.cards import Cards, without
from games.rules.game import Json
from games.rules.words import listed, spelled

SLIGHT_RISK = 0.02
REAL_RISK = 0.1


def name(view: View, move: Json) -> str:
    if move["type"] == "declare":
        return "declare"
    taken = f"take the {cards.name(view.open_card)}"
    picked = taken if move["take"] == "open" else "pick up from the stock"
    return f"throw {_named(move['throw'])}{',' * (len(move['throw']) > 1)} and {picked}"


def favouring(view: View, caught: float, good: Json, bad: Json) -> list[str]:
    """The facts that favour a move, strongest first. `caught` is the risk of a declaration."""
    if "declare" not in (good["type"], bad["type"]):
        return [*_taking(view, good, bad), *_throwing(view, good, bad)]
    fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    held = f"{spelled(fewest)} card{'s' * (fewest > 1)}"
    hands = f"Your hand came to {view.total}, and "
    if good["type"] == "declare":
        return [f"{hands}no other player had fewer than {held}.", _risk(caught)]
    if caught < REAL_RISK:
        return []
    penalty = view.options.penalty
    cost = f"being caught adds {penalty}" if penalty else "being caught lets the others off"
    return [f"{hands}another player had {held}.", f"{_risk(caught)[:-1]}, and {cost}."]


def _risk(caught: float) -> str:
    if caught < SLIGHT_RISK:
        return "There was next to no chance that anyone could catch you."
    if caught > 0.95:
        return "Someone was almost sure to catch you."
    odds = f"1 in {round(1 / caught)}" if caught < 0.35 else f"{min(9, round(10 * caught))} in 10"
    return f"The chance that someone could catch you was about {odds}."


def _taking(view: View, good: Json, bad: Json) -> Iterator[str]:
    shown = cards.name(view.open_card)
    if good["take"] == "open" and bad["take"] == "stock":
        partner = partners(view.options, view.open_card, without(view.hand, good["throw"]))[0]
        yield (
            f"The {shown} pairs with your {cards.name(partner)}: "
            "both go next turn, and your hand is a card smaller."
        )
    elif good["take"] == "stock" and bad["take"] == "open":
        kept = without(view.hand, bad["throw"])
        rest = without(kept, partners(view.options, view.open_card, kept)[:1])
        high = max(rest, key=value, default=view.open_card)
        waiting = f", while the {cards.name(high)} waits" * (value(high) > value(view.open_card))
        yield (
            f"Taking the {shown} ties your next turn to throwing that pair{waiting}, "
            "and you cannot declare on it."
        )


def _throwing(view: View, good: Json, bad: Json) -> Iterator[str]:
    more, less = tuple(good["throw"]), tuple(bad["throw"])
    if total(more) > total(less):
        yield f"That gets rid of {total(more)} points, not {total(less)}."
    if len(more) > len(less):
        yield "Cards thrown together leave you fewer to hold for the rest of the round."
    alike = partners(view.options, less[0], view.hand)
    if len(less) == 1 and alike and not {*more} & {*alike, *less}:
        yield f"Kept together, {_named((*less, alike[0]))} can go in one throw."


def _named(throw: Cards) -> str:
    return listed([f"the {cards.name(card)}" for card in throw])
