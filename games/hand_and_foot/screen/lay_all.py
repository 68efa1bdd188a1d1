"""“Lay all that fit”: every natural that has a book, in one move. The rules say what fits."""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement

from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.books import Play, Plays
from games.hand_and_foot.rules.cards import NATURAL_RANKS, by_rank, rank_name
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen.staged_plays import Staging
from games.rules.cards import Cards
from games.rules.game import IllegalMove
from games.rules.words import counted, listed
from games.screens.choices import Question, Tap
from games.screens.screen import REMEMBERED

MOST_KEPT = 2  # No rule makes a player keep more: one card to discard, and one to play on with.


def tap(view: View, staging: Staging) -> Tap:
    checks.check_partial(view, ())
    if staging.plays:
        raise IllegalMove("First lay the cards that you have set out, or put them back.")
    if not (found := plays(view)):
        raise IllegalMove("No card of yours can go on a book just now, unless it is wild.")
    move = Staging(found).as_move()
    return Tap(move=move, question=_question(view, found))


@lru_cache(REMEMBERED)
def plays(view: View) -> Plays:
    """Lay as many cards as the rules allow. Any that must stay in the hand are the least missed."""
    groups = by_rank(view.hand)
    ranks = {book.rank for book in view.books} & groups.keys()
    each = [_most(view, it, tuple(groups[it])) for it in NATURAL_RANKS if it in ranks]
    whole = tuple(filter(None, each))
    for kept in range(MOST_KEPT + 1):
        ways = [_less(whole, it) for it in combinations_with_replacement(range(len(whole)), kept)]
        if legal := [way for way in ways if advice.why_not_lay(view, way) is None]:
            return max(legal, key=lambda way: _worth(view, way))
    return ()


def _most(view: View, rank: str, cards: Cards) -> Play | None:
    """An open book comes before a closed one."""
    tries = (
        Play(to, rank, cards[:count])
        for to in ("open", "closed")
        if any(book.rank == rank and book.closed == (to == "closed") for book in view.books)
        for count in range(len(cards), 0, -1)
    )
    return next((play for play in tries if advice.fits(view, (play,))), None)


def _less(whole: Plays, places: tuple[int, ...]) -> Plays:
    """The plays, with one card fewer in the play at each of these indexes."""
    cut = [replace(play, cards=play.cards[places.count(at) :]) for at, play in enumerate(whole)]
    return tuple([play for play in cut if play.cards])


def _worth(view: View, way: Plays) -> tuple[int, int, int]:
    after = checks.check_partial(view, way)
    building = sum(len(play.cards) for play in way if play.to == "open")
    return sum(book.closed for book in after.books), building, after.points


def _question(view: View, found: Plays) -> Question | None:
    """The confirmation to ask for whenever Undo could not take the move back."""
    count = sum(len(play.cards) for play in found)
    if count == len(view.hand) and view.in_foot:
        return Question("That lays your last cards. Go out, and end the round?", "Go out")
    if count == len(view.hand):
        text = "That lays your whole hand, and cannot be undone. Pick up your foot?"
        return Question(text, "Pick up the foot")
    if not view.options.undo or view.undos >= checks.MOST_UNDOS:
        books = listed([rank_name(play.rank) for play in found])
        return Question(f"Lay {counted(count, 'card')} on the {books}? There is no undo.", "Lay")
    return None
