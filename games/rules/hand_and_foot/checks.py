"""What a seat may do, judged from its view. Enforcement, the page and the bots all ask here."""

from dataclasses import dataclass, replace

from games.rules.cards import Card, Cards, name
from games.rules.game import IllegalMove
from games.rules.hand_and_foot import going_out
from games.rules.hand_and_foot.books import Books, Play, Plays, play_on
from games.rules.hand_and_foot.cards import is_three, is_wild, rank_name, total
from games.rules.hand_and_foot.view import View
from games.rules.moves import check_turn, take_from
from games.rules.words import counted, listed

MOST_UNDOS = 50


@dataclass(frozen=True, slots=True)
class Staged:
    """Where some plays would leave a player."""

    books: Books
    hand: Cards  # Without anything that would join it from the pile or the foot.
    points: int  # Of the cards played, the top of the pile included.


def check_draw(view: View) -> None:
    check_turn(view.turn, view.seat)
    if view.drawn:
        raise IllegalMove("You have already drawn this turn. Lay cards, or discard.")


def check_discard(view: View, card: Card) -> Cards:
    """The cards that stay in the hand."""
    _check_drawn(view)
    return take_from(view.hand, (card,))


def check_undo(view: View) -> None:
    check_turn(view.turn, view.seat)
    if not view.options.undo:
        raise IllegalMove("At this table a card laid stays laid.")
    if not view.lays:
        raise IllegalMove(
            "There is nothing to take back. Only this turn's lay-downs can be undone, "
            "and none from before you picked up new cards."
        )
    if view.undos >= MOST_UNDOS:
        raise IllegalMove(f"A turn allows {MOST_UNDOS} undos, and you have used them all.")


def check_pile(view: View) -> Card:
    """The top card, unless no plays at all could take the pile."""
    check_draw(view)
    options = view.options
    if view.top is None:
        raise IllegalMove("The pile is empty. Draw from the stock.")
    if is_three(view.top):
        raise IllegalMove("A three on top blocks the pile. Draw from the stock.")
    if view.pile_size < options.pile_min:
        raise IllegalMove(f"The pile can be taken only once it holds {options.pile_min} cards.")
    if options.pile_needs_melt and not view.books:
        raise IllegalMove("The pile can be taken only once the melt is made.")
    if options.pile_needs_pair and is_wild(view.top):
        raise IllegalMove("At this table a wild on top blocks the pile. Draw from the stock.")
    return view.top


def check_partial(view: View, plays: Plays, *, taking: bool = False) -> Staged:
    """Plays that are each legal, whether or not they make a whole move yet."""
    if taking:
        top = check_pile(view)
    else:
        _check_drawn(view)
    hand = take_from(view.hand, [card for play in plays for card in play.cards])
    if taking and plays:
        plays = (_with_top(view, plays[0], top), *plays[1:])
    books = view.books
    for play in plays:
        books = play_on(view.options, books, play)
    return Staged(books, hand, sum([total(view.options, play.cards) for play in plays]))


def check_whole(view: View, plays: Plays, *, taking: bool = False) -> Staged:
    """A lay-down, or a taking of the pile."""
    staged = check_partial(view, plays, taking=taking)
    if not plays:
        raise IllegalMove("Choose where the top card goes." if taking else "Choose cards to lay.")
    if staged.points < view.melt_needed:
        made = "That book makes" if len(staged.books) == 1 else "Those books make"
        raise IllegalMove(f"{made} {staged.points}. The melt this round is {view.melt}.")
    _check_kept(view, staged.books, len(staged.hand) + (view.pile_reach - 1 if taking else 0))
    return staged


def _check_drawn(view: View) -> None:
    check_turn(view.turn, view.seat)
    if not view.drawn:
        raise IllegalMove("First draw two cards, or take the pile.")


def _with_top(view: View, play: Play, top: Card) -> Play:
    if play.to == "closed":
        raise IllegalMove(
            f"The {name(top)} from the pile cannot go on a closed book. "
            "Play it on an open book, or start a new one."
        )
    if view.options.pile_needs_pair and sum(card[0] == top[0] for card in play.cards) < 2:
        raise IllegalMove(
            f"To take the pile, play two {rank_name(top[0])} from your hand with its top card."
        )
    return replace(play, cards=(top, *play.cards))


def _check_kept(view: View, books: Books, kept: int) -> None:
    if kept >= 2 or kept >= going_out.fewest_to_keep(view, books):
        return
    missing = [need.missing for need in going_out.checklist(view, books) if not need.met]
    if not missing:
        raise IllegalMove("Keep one card: you go out by discarding it.")
    raise IllegalMove(
        f"That would leave you {counted(kept, 'card')}. Keep two, one of them to discard: "
        f"going out still needs {listed(list(dict.fromkeys(missing)))}."
    )
