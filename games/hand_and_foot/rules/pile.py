"""Whether the pile can be taken at all, and how."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.best_melt import best_melts
from games.hand_and_foot.rules.books import Play, Plays, find, is_only_book
from games.hand_and_foot.rules.cards import NATURAL_RANKS, WILD_RANK, by_rank, is_wild, rank_name
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card, name
from games.rules.game import IllegalMove
from games.rules.glossary import sentences


@dataclass(frozen=True, slots=True)
class Taking:
    """The plays of one legal way to take the pile, or why there is none."""

    plays: Plays = ()
    why_not: str | None = None


def taking(view: View) -> Taking:
    try:
        return Taking(plays=_search(view, checks.check_pile(view)))
    except IllegalMove as refusal:
        return Taking(why_not=str(refusal))


def openings(view: View, top: Card) -> list[Play]:
    """The legal first plays that use at most two cards from the hand, the fewest wilds first.

    Any legal first play can be cut down to one of these.
    """
    groups = by_rank(view.hand)
    wilds = groups.pop(WILD_RANK, [])
    plays = [
        Play(to, rank, (*naturals[:own], *wilds[:wild]))
        for own, wild in ((0, 0), (1, 0), (2, 0), (1, 1), (0, 2))
        for rank in ((*NATURAL_RANKS, WILD_RANK) if is_wild(top) else top[0])
        if own <= len(naturals := groups.get(rank, [])) and wild <= len(wilds)
        for to in ("open", "new")
    ]
    return [play for play in plays if advice.fits(view, (play,), taking=True)]


def _search(view: View, top: Card) -> Plays:
    firsts = openings(view, top)
    if not firsts:
        raise IllegalMove(_no_place(view, top))
    if not view.books:
        return _melt(view, top)
    shortest = min(firsts, key=lambda play: len(play.cards))
    refusal = advice.why_not_lay(view, (shortest,), taking=True)
    if refusal is None:
        return next((it,) for it in firsts if not advice.why_not_lay(view, (it,), taking=True))
    # Only keeping a discard can refuse it, so the hand is three cards at most: try everything.
    for plays in _continuations(view, ()):
        if advice.why_not_lay(view, plays, taking=True) is None:
            return plays
    raise IllegalMove(refusal)


def _melt(view: View, top: Card) -> Plays:
    """Take the pile as part of the melt. Nobody is in the foot yet, so no discard need be kept."""
    melts = best_melts(view.options, view.hand, top)
    for points, plays in melts:
        if points >= view.melt:
            return plays
    most = max(points for points, _ in melts)
    raise IllegalMove(
        sentences(f"With the {name(top)} you could lay {most} at most.", checks.melt_stated(view))
    )


def _continuations(view: View, staged: Plays) -> Iterator[Plays]:
    hand = checks.check_partial(view, staged, taking=True).hand
    for size in range(len(hand) + 1):
        for cards in combinations(hand, size):
            for play in advice.targets(view, cards, staged, taking=True):
                yield (*staged, play)
                yield from _continuations(view, (*staged, play))


def _no_place(view: View, top: Card) -> str:
    if is_wild(top):
        return (
            f"To take the pile you must play the {name(top)}: "
            "you need an open book with room for a wild, or a pair to start one."
        )
    rank, pair = rank_name(top[0]), checks.pair_wanted(view, top)
    place = find(view.books, top[0], closed=False)
    if place is None and is_only_book(view.options, view.books, top[0]):
        return f"Your book of {rank} is closed, and at this table you cannot start a second."
    if pair is None:
        return (
            f"To take the pile you must play the {name(top)}: "
            f"you need an open book of {rank}, two {rank}, or one and a wild."
        )
    if place is not None:
        # A player who holds the pair is blocked by the book, so give that reason.
        groups = by_rank(view.hand)
        held = (*groups.get(top[0], ())[:2], *groups.get(WILD_RANK, ()))[:2]
        if checks.holds_pair(view, held, top):
            return str(advice.why_not_lay(view, (Play("open", top[0], held),), taking=True))
    if view.frozen:
        return f"The pile is frozen: to take it you need {pair} in your hand."
    return f"To take the pile you need {pair} in your hand."
