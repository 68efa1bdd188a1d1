"""Why this card goes: what it is worth to the hand, and to the next player."""

from collections import Counter

from games.bots.bot import Knowledge
from games.bots.hint_text import joined, of_rank, told
from games.hand_and_foot.bots.hints import going_out
from games.hand_and_foot.bots.memory import Memory, recall
from games.hand_and_foot.bots.plan import is_dead
from games.hand_and_foot.bots.strong import estimates
from games.hand_and_foot.bots.strong.lay_downs import PATIENT_TURNS, WILDS_FOR_A_MELT
from games.hand_and_foot.bots.strong.turn import at_stake, chance_taken, use
from games.hand_and_foot.rules.best_melt import best_melts
from games.hand_and_foot.rules.books import Books, find, is_only_book
from games.hand_and_foot.rules.cards import RED_THREES, is_three, is_wild, points, rank_name
from games.hand_and_foot.rules.view import View
from games.rules.cards import JOKER, RANK_NAMES, Card, without

SMALL_PILE = 3


def discard(known: Knowledge[View], card: Card) -> str:
    view, move = known.view, f"Discard the {_named(card)}"
    if len(view.hand) == 1:
        then = "you go out" if view.in_foot else "you pick up your foot"
        return told(move, f"it is your last card, so {then}")
    # Why a learner should not do the obvious thing matters more than the finer points of a discard.
    aside = _melt_put_off(view) or going_out.why_stay_in(view, known.totals)
    if is_three(card):
        return told(move, _three(view, card), aside or _about_a_three(view))
    if is_wild(card):
        return told(move, _wild(view), aside)
    if is_dead(view.options, view.books, card):
        because = f"your book of {rank_name(card[0])} is closed, so you can never lay it"
        return told(move, because, aside)
    memory = recall(view, known.events)
    if because := _for_the_next_player(view, memory, card):
        return told(move, because, aside)
    safety, risk = _next_player(view, memory, card)
    facts = [_holding(view, card), _against_its_equals(view, card), safety]
    return told(move, joined(*[it for it in facts if it][: 1 if aside else None]), aside or risk)


def _named(card: Card) -> str:
    """Name the card by its rank: suits never matter, and the page shows which is meant."""
    if is_three(card):
        return "red three" if card in RED_THREES else "black three"
    return "joker" if card == JOKER else RANK_NAMES[card[0]]


def _melt_put_off(view: View) -> str:
    if view.books or estimates.turns_left(view) <= PATIENT_TURNS:
        return ""
    melts = best_melts(view.options, view.hand)
    plays = next((plays for worth, plays in melts if worth >= view.melt), ())
    wilds = sum(is_wild(card) for play in plays for card in play.cards)
    return f"the $melt can wait, as it would use up {wilds} wilds" * (wilds > WILDS_FOR_A_MELT)


def _three(view: View, card: Card) -> str:
    cost = points(view.options, card)
    others = [points(view.options, it) for it in without(view.hand, (card,)) if is_three(it)]
    if others and min(others) < cost:
        return f"left in your hand it costs {cost}, and a cheaper three only {min(others)}"
    if others:
        return f"you hold {len(others) + 1} threes, and can get rid of only one a turn"
    if cost:
        return f"it can never go in a book, and costs {cost} if you keep it"
    return "it can never go in a book"


def _about_a_three(view: View) -> str:
    if estimates.turns_left(view) < PATIENT_TURNS:
        return f"time is short, as {going_out.sign_of_the_end(view)}"
    if view.pile_size >= SMALL_PILE:
        return f"it also blocks a pile of {view.pile_size + 1} cards"
    return ""


def _wild(view: View) -> str:
    if all(map(is_wild, view.hand)):
        return "you hold only wilds, and none is worth less"
    return f"it freezes a pile of {view.pile_size + 1} cards, which the next player might take"


def _following(view: View) -> tuple[int, Books]:
    assert view.seat is not None
    seat = (view.seat + 1) % len(view.hand_sizes)
    return seat, estimates.books_of(view, seat)


def _naturals(view: View) -> list[Card]:
    return [card for card in view.hand if not is_wild(card)]


def _for_the_next_player(view: View, memory: Memory, card: Card) -> str:
    """The reason for a discard that was chosen to avoid helping the next player."""
    seat, books = _following(view)
    other = min(_naturals(view), key=lambda it: use(view, it))
    risk, other_risk = (chance_taken(view, memory, seat, it) for it in (card, other))
    if risk == other_risk:
        return ""
    if risk > other_risk:
        threes = sum(map(is_three, at_stake(view, memory)))
        bait = of_rank(threes, "3") if threes else "cards that they can never lay"
        return f"it may tempt the next player to take the pile, and with it {bait}"
    one, ranks = of_rank(1, other[0]), rank_name(other[0])
    seen = sum(it[0] == other[0] for it in memory.held[seat])
    needs_pair = view.options.pile_needs_pair or view.frozen
    if find(books, other[0], closed=False) is not None and not needs_pair:
        return f"{one} would hand the pile to the next player, who has a book of {ranks}"
    if seen:
        return (
            f"it is safer than {one}, as you saw the next player pick up {of_rank(seen, other[0])}"
        )
    return f"the next player's book of {rank_name(card[0])} is closed for good"


def _holding(view: View, card: Card) -> str:
    held = Counter(it[0] for it in _naturals(view))
    count, ranks = held[card[0]], rank_name(card[0])
    if len(held) == 1 and len(view.hand) > count:
        return f"you hold nothing but {ranks} and wilds"
    if view.in_foot and find(view.books, card[0], closed=False) is not None:
        return "it fits your book, but you must keep a card to discard"
    if count == 1 and find(view.books, card[0], closed=True) is not None:
        return f"your book of {ranks} is closed already"
    if count == 1:
        return "you hold only one"
    if count == min(held.values()):
        return "you have no odd card to spare"
    return f"you can best spare one of your {count} {ranks}"


def _against_its_equals(view: View, card: Card) -> str:
    """Why this rank goes, and not another of which the hand holds as many."""
    held = Counter(it[0] for it in _naturals(view))
    equals = [it for it in _naturals(view) if it[0] != card[0] and held[it[0]] == held[card[0]]]
    if not equals:
        return ""
    other = min(equals, key=lambda it: use(view, it))
    if (laid := _on_the_table(view, card)) > _on_the_table(view, other):
        return f"{of_rank(laid, card[0])} {'is' if laid == 1 else 'are'} already laid"
    worth, other_worth = points(view.options, card), points(view.options, other)
    if not view.books and worth < other_worth:
        return f"it adds just {worth} to a $melt"
    if view.books and worth > other_worth:
        return f"it would cost {worth} if left over"
    return ""


def _on_the_table(view: View, card: Card) -> int:
    books = (book for side in view.sides for book in side.books if book.rank == card[0])
    return sum(len(book.cards) - book.wilds for book in books)


def _next_player(view: View, memory: Memory, card: Card) -> tuple[str, str]:
    """Either why the discard is safe, or the risk that it runs."""
    (seat, books), ranks = _following(view), rank_name(card[0])
    chance = chance_taken(view, memory, seat, card)
    if view.pile_size + 1 < view.pile_min:
        return "the pile is too small to be taken", ""
    if chance == 1:
        if view.pile_size < SMALL_PILE:
            return "", f"the next player may take it, but in a pile of just {view.pile_size + 1}"
        return "", "the next player may take it, but that is worth the risk"
    if not books:
        return "the next player has not made the $melt", ""
    if find(books, card[0], closed=False) is not None:
        return "the next player would need a pair to take it", ""
    if is_only_book(view.options, books, card[0]):
        return f"the next player's book of {ranks} is closed for good", ""
    closed = find(books, card[0], closed=True) is not None
    return f"the next player has no {'open ' * closed}book of {ranks}", ""
