"""Checks, before a tap lifts the pile's top card, that the player can have meant it."""

from functools import lru_cache

from games.hand_and_foot.rules import checks, pile
from games.hand_and_foot.rules.cards import is_wild
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen.staged_plays import Staging
from games.rules.cards import Card, Cards, name
from games.rules.game import IllegalMove
from games.screens.screen import REMEMBERED


@lru_cache(REMEMBERED)
def why_not(view: View) -> str | None:
    """Why the pile cannot be taken. Before the melt this needs a search, cached for the turn."""
    return pile.taking(view).why_not


def check_meant(view: View, selected: Cards) -> None:
    """Refuses a pile that cannot be taken, and chosen cards that are no help in taking it."""
    checks.check_draw(view)
    refusal = why_not(view)
    top = view.top
    if refusal is None and top and _go_with(view, top, selected):
        return
    if len(selected) == 1 and (refusal is None or not top or selected[0][0] != top[0]):
        instead = "" if refusal else " To take the pile, clear your choice first."
        raise IllegalMove(f"Draw from the stock before you discard.{instead}")
    raise IllegalMove(
        refusal
        or f"Those cards do not go with the {name(checks.check_pile(view))}. "
        "Clear your choice, and then tap the pile."
    )


def dirtied(view: View, before: Staging, after: Staging) -> str | None:
    """The rank of a clean book, on the table or staged, that would have a wild in it."""
    clean = {it.rank for it in before.check(view).books if not (it.wilds or it.closed)}
    for at, play in enumerate(after.plays):
        top = (view.top,) if view.top and after.taking and not at else ()
        if play.rank in clean and any(map(is_wild, top + play.cards)):
            return play.rank
    return None


def _go_with(view: View, top: Card, selected: Cards) -> bool:
    ways = pile.openings(view, top)
    if ranks := {card[0] for card in selected if not is_wild(card)}:
        return any(ranks == {play.rank} for play in ways)
    # One wild that the top card does not need was most likely meant as a discard.
    return len(selected) != 1 or all(any(map(is_wild, play.cards)) for play in ways)
