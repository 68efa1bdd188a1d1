"""An obvious discard, which the page selects so that the player needs only one tap."""

from dataclasses import replace

from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.best_melt import best_melts
from games.hand_and_foot.rules.books import SMALLEST_BOOK, Play
from games.hand_and_foot.rules.cards import WILD_RANK, by_rank, is_three, is_wild, points
from games.hand_and_foot.rules.view import View
from games.rules.cards import Cards


def suggested(view: View) -> Cards:
    """The last card, or the costliest three, once nothing is worth laying first."""
    if view.turn != view.seat or view.asker is not None or not view.drawn:
        return ()
    threes = sorted(filter(is_three, view.hand), key=lambda card: -points(view.options, card))
    cards = view.hand if len(view.hand) == 1 else tuple(threes[:1])
    # A partner's yes may allow a lay-down that is refused until then.
    with_leave = replace(view, answer=True) if advice.can_ask(view) else view
    return cards if cards and not _can_lay(with_leave) else ()


def _can_lay(view: View) -> bool:
    if not view.books:
        return any(worth >= view.melt for worth, _ in best_melts(view.options, view.hand))
    return any(
        advice.why_not_lay(view, (play,)) is None and not _wilds_can_wait(view, play)
        for cards in _small_plays(view.hand)
        for play in advice.targets(view, cards)
    )


def _small_plays(hand: Cards) -> set[Cards]:
    """Up to three cards of each rank, made up with wilds. Any larger play holds one of these."""
    groups = by_rank(hand)
    wilds = groups.pop(WILD_RANK, [])
    filled = [wilds, *(alike + wilds for alike in groups.values())]
    counts = range(1, SMALLEST_BOOK + 1)
    return {tuple(cards[:count]) for cards in filled if cards for count in counts}


def _wilds_can_wait(view: View, play: Play) -> bool:
    """Whether the play only spends wilds on an open book, while the foot is out of reach."""
    if view.in_foot or play.rank == WILD_RANK or not any(map(is_wild, play.cards)):
        return False
    books = checks.check_partial(view, (play,)).books
    if any(book.closed and book not in view.books for book in books):
        return False
    stranded = [
        card
        for rank, alike in by_rank(view.hand).items()
        for card in alike
        if is_three(card) or (len(alike) == 1 and rank != WILD_RANK)
    ]
    return len(stranded) > 1
