"""Answers to "may I?", for the page and the bots. Each is built on the checks that a move meets."""

from games.hand_and_foot.rules import checks
from games.hand_and_foot.rules.books import TARGETS, Play, Plays, find, is_only_book
from games.hand_and_foot.rules.cards import NATURAL_RANKS, WILD_RANK, is_wild
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card, Cards, without
from games.rules.game import IllegalMove


def fits(view: View, plays: Plays, *, taking: bool = False) -> bool:
    """Whether each play is legal, leaving aside the melt and keeping a discard."""
    try:
        checks.check_partial(view, plays, taking=taking)
    except IllegalMove:
        return False
    return True


def why_not_lay(view: View, plays: Plays, *, taking: bool = False) -> str | None:
    try:
        checks.check_whole(view, plays, taking=taking)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def can_undo(view: View) -> bool:
    try:
        checks.check_undo(view)
    except IllegalMove:
        return False
    return True


def can_ask(view: View) -> bool:
    try:
        checks.check_ask(view)
    except IllegalMove:
        return False
    return True


def must_answer(view: View) -> bool:
    return view.asker is not None and view.turn == view.seat


def draw_ends_round(view: View) -> bool:
    reserve = max(view.pile_size - 1, 0) if view.options.rebuild_stock else 0
    return view.stock_size + reserve < view.draw


def targets(view: View, cards: Cards, staged: Plays = (), *, taking: bool = False) -> Plays:
    """Each play of these cards that could follow the staged ones.

    When taking the pile with nothing staged, its top card goes with them, so they may be none.
    """
    plays = (
        Play(to, rank, cards) for rank in _ranks(view, cards, staged, taking) for to in TARGETS
    )
    return tuple(play for play in plays if fits(view, (*staged, play), taking=taking))


def why_no_target(
    view: View, cards: Cards, staged: Plays = (), *, taking: bool = False
) -> str | None:
    """The refusal of the play that was most likely meant, when these cards can go nowhere."""
    if targets(view, cards, staged, taking=taking):
        return None
    ranks = _ranks(view, cards, staged, taking)
    try:
        books = checks.check_partial(view, staged, taking=taking).books
        if cards and len(ranks) > 1:
            return "No open book has room for that. Wilds need naturals to go with them."
        to = "new" if find(books, ranks[0], closed=False) is None else "open"
        if to == "new" and is_only_book(view.options, books, ranks[0]):
            to = "closed"
        checks.check_partial(view, (*staged, Play(to, ranks[0], cards)), taking=taking)
    except IllegalMove as refusal:
        return str(refusal)
    raise AssertionError("A play that fits is a target.")


def is_playable(view: View, card: Card) -> bool:
    """Whether a card of the hand could be laid now, alone or in a new book of naturals."""
    if not view.books or card not in view.hand:
        return False
    alike = [other for other in without(view.hand, (card,)) if other[0] == card[0]]
    return any(
        why_not_lay(view, (play,)) is None
        for cards in ((card,), (card, *alike[:2]))
        for play in targets(view, cards)
    )


def _ranks(view: View, cards: Cards, staged: Plays, taking: bool) -> tuple[str, ...]:
    if taking and not staged and view.top:
        cards = (view.top, *cards)
    natural = next((card for card in cards if not is_wild(card)), None)
    return (natural[0],) if natural else (*NATURAL_RANKS, WILD_RANK)
