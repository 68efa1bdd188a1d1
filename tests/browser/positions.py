"""Positions that are laid out by hand, to be looked at and played from."""

from dataclasses import replace

from accounts.models import User
from games.hand_and_foot.rules.books import Book
from games.hand_and_foot.rules.cards import NATURAL_RANKS, book_rank
from games.hand_and_foot.rules.state import Side
from games.rules.cards import DECK, JOKER, in_order
from games.rules.moves import with_item
from tests.games.rules.helpers import cards
from tests.support.tables import in_play, register, set_state, state_of

LONG_NAMES = [
    f"{seat} Featherstonehaugh"
    for seat in ("North", "Northeast", "East", "Southeast", "South", "Southwest", "West")
]


def side(*books):
    """Each book is text like "KH KS 2D", with a natural first unless it is a book of wilds."""
    return Side(tuple(Book.of(book_rank(book[:2]), cards(book)) for book in books))


def arrange(table, hand, *, books=None, pile=None, **changes):
    """Gives seat 0 this hand, and changes anything else of the state."""
    state = state_of(table)
    changes["hands"] = with_item(changes.get("hands", state.hands), 0, in_order(cards(hand)))
    if books is not None:
        changes["sides"] = with_item(changes.get("sides", state.sides), 0, side(*books))
    if pile is not None:
        changes["pile"] = cards(pile)
    set_state(table, replace(state, **changes))
    return table


def long_named(count):
    """As many people as this, who may be at other tables already."""
    return [User.objects.named(name) or register(name) for name in LONG_NAMES[:count]]


def crowded(host, players=8, **options):
    """People with long names, fourteen books a side, a hand of 100 and a pile of 155."""
    options = {"min_players": 2, **options}
    others = long_named(players - 1)
    table = in_play(host, *others, game="hand-and-foot", pace=3600, options=options)
    books = [f"{rank}S " * (3 + place % 4) + "2D" for place, rank in enumerate(NATURAL_RANKS)]
    books += ["7H " * 9, "JH " * 7, "KH " * 5 + "2C XX"]
    hand = " ".join([*DECK, *DECK[:46], JOKER, JOKER])
    sides = (side(*books),) * options.get("teams", players)
    return arrange(table, hand, pile="5H " * 155, sides=sides)
