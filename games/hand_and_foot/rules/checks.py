"""What a seat may do, judged from its view. Enforcement, the page and the bots all ask here."""

from dataclasses import dataclass, replace

from games.hand_and_foot.rules import going_out
from games.hand_and_foot.rules.books import Books, Play, Plays, play_on
from games.hand_and_foot.rules.cards import is_three, is_wild, rank_name, total
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card, Cards, name
from games.rules.game import IllegalMove
from games.rules.glossary import Phrase, sentences
from games.rules.moves import check_turn, take_from
from games.rules.words import counted, listed, spelled

MOST_UNDOS = 50


@dataclass(frozen=True, slots=True)
class Staged:
    """A player's position after some plays."""

    books: Books
    hand: Cards  # Without anything that would join it from the pile or the foot.
    points: int  # Of the cards played, the top of the pile included.


def check_acting(turn: int | None, asker: int | None, seat: int | None) -> None:
    """Check that `seat` is the one who must act now."""
    if asker is not None and seat == asker:
        raise IllegalMove("Wait for your partner's answer.")
    check_turn(turn, seat)


def check_draw(view: View) -> None:
    _check_playing(view)
    if view.drawn:
        raise IllegalMove("You have already drawn this turn. Lay cards, or discard.")


def check_discard(view: View, card: Card) -> Cards:
    """Check a discard, and return the cards that stay in the hand."""
    _check_drawn(view)
    kept = take_from(view.hand, (card,))
    if card not in discardable(view):
        raise IllegalMove("At this table you may discard a wild only if you hold nothing else.")
    return kept


def discardable(view: View) -> Cards:
    """The cards of the hand that the rules let go."""
    if view.options.wild_discard:
        return view.hand
    return tuple([card for card in view.hand if not is_wild(card)]) or view.hand


def check_ask(view: View) -> int:
    """Check that the player may ask to go out, and return the partner who must answer."""
    _check_playing(view)
    if not view.options.must_ask:
        raise IllegalMove("At this table nobody asks before going out.")
    _check_drawn(view)
    if not view.in_foot:
        raise IllegalMove("You can ask to go out only once you have picked up your foot.")
    if view.answer is not None:
        said = "yes" if view.answer else "no"
        raise IllegalMove(f"You have already asked this turn, and your partner said {said}.")
    assert view.seat is not None
    return view.next_partner(view.seat)


def check_answer(view: View) -> int:
    """Check that the player may answer, and return the partner who asked."""
    check_acting(view.turn, view.asker, view.seat)
    if view.asker is None:
        raise IllegalMove("Nobody is waiting for your answer.")
    return view.asker


def check_undo(view: View) -> None:
    _check_playing(view)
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
    """Return the pile's top card. Refuse if no plays at all could take the pile."""
    check_draw(view)
    options = view.options
    if view.top is None:
        raise IllegalMove("The pile is empty. Draw from the stock.")
    if is_three(view.top):
        raise IllegalMove("A three on top blocks the pile. Draw from the stock.")
    if view.pile_size < view.pile_min:
        raise IllegalMove(f"The pile can be taken only once it holds {view.pile_min} cards.")
    if options.pile_needs_melt and not view.books:
        raise IllegalMove(Phrase("The pile can be taken only once the $melt is made."))
    if is_wild(view.top) and (options.wild_blocks or options.pile_needs_pair or view.frozen):
        raise IllegalMove("At this table a wild on top blocks the pile. Draw from the stock.")
    return view.top


def pair_wanted(view: View, top: Card) -> str | None:
    """What must go from the hand with the top card, in words, if anything must."""
    two = f"two {rank_name(top[0])}"
    if _wild_serves(view):
        return f"{two}, or one and a wild,"
    return two if view.frozen or view.options.pile_needs_pair else None


def holds_pair(view: View, cards: Cards, top: Card) -> bool:
    naturals = sum(card[0] == top[0] for card in cards)
    return naturals >= 2 or (naturals == 1 and _wild_serves(view) and any(map(is_wild, cards)))


def check_partial(view: View, plays: Plays, *, taking: bool = False) -> Staged:
    """Check that each play is legal, whether or not they make a whole move yet."""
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
    """Check a complete lay-down, or a complete taking of the pile."""
    staged = check_partial(view, plays, taking=taking)
    if not plays:
        raise IllegalMove("Choose where the top card goes." if taking else "Choose cards to lay.")
    if staged.points < view.melt_needed:
        made = "That book makes" if len(staged.books) == 1 else "Those books make"
        raise IllegalMove(sentences(f"{made} {staged.points}.", melt_stated(view)))
    _check_kept(view, staged.books, len(staged.hand) + (view.pile_reach - 1 if taking else 0))
    return staged


def melt_stated(view: View) -> str:
    return Phrase(
        f"{'Your' if view.options.melt_steps else 'The'} $melt this round is {view.melt}."
    )


def _check_playing(view: View) -> None:
    check_acting(view.turn, view.asker, view.seat)
    if view.asker is not None:
        raise IllegalMove("Your partner has asked to go out. Answer yes or no.")


def _check_drawn(view: View) -> None:
    _check_playing(view)
    if not view.drawn:
        raise IllegalMove(f"First draw {spelled(view.draw)} cards, or take the pile.")


def _with_top(view: View, play: Play, top: Card) -> Play:
    if play.to == "closed":
        raise IllegalMove(
            f"The {name(top)} from the pile cannot go on a closed book. "
            "Play it on an open book, or start a new one."
        )
    if (view.frozen or view.options.pile_needs_pair) and not holds_pair(view, play.cards, top):
        which = "a frozen" if view.frozen else "the"
        raise IllegalMove(
            f"To take {which} pile, play {pair_wanted(view, top)} from your hand with its top card."
        )
    return replace(play, cards=(top, *play.cards))


def _wild_serves(view: View) -> bool:
    return view.options.pile_needs_pair and view.options.pair_may_be_wild and not view.frozen


def _check_kept(view: View, books: Books, kept: int) -> None:
    if going_out.may_keep(view, books, kept):
        return
    missing = [need.missing.pattern for need in going_out.checklist(view, books) if not need.met]
    if not missing and view.options.out_by_laying:
        raise IllegalMove(
            "At this table nobody goes out by a discard. Lay every card, or keep two."
        )
    if not missing:
        raise IllegalMove("Keep one card: you go out by discarding it.")
    raise IllegalMove(
        Phrase(
            f"That would leave you {counted(kept, 'card')}. Keep two, one of them to discard: "
            f"going out still needs {listed(list(dict.fromkeys(missing)))}."
        )
    )
