"""Draw a position as text, and make moves in it. Seat 0 is on turn."""

from dataclasses import replace

from games.catalogue import GAMES
from games.hand_and_foot.rules.books import Book, Play
from games.hand_and_foot.rules.cards import WILD_RANK, is_wild
from games.hand_and_foot.rules.state import Side, State
from games.rules.cards import in_order
from tests.games.rules.helpers import SEED, cards

GAME = GAMES["hand-and-foot"]
RED = "KS KH KD KC KS KH KD"
BLACK = "QS QH QD QC QS 2H 2S"


def position(
    hand,
    *,
    foot="4C 5C 6C 7C 8C 9C TC",
    books=(),
    pile="",
    stock="4D 5D 6D 7D 8D 9D",
    drawn=True,
    seats=3,
    number=0,
    **options,
):
    """`foot=""` is a foot already picked up. The pile's top card comes last, the stock's first."""
    rules = GAME.load_options(options)
    others = seats - 1
    laid = tuple(Book.of(rank_of(cards(book)), cards(book)) for book in books)
    return State(
        options=rules,
        seed=SEED,
        number=number,
        turn=0,
        hands=(in_order(cards(hand)), *[cards("4H 5H")] * others),
        feet=(in_order(cards(foot)), *[cards("6H 7H")] * others),
        sides=(Side(laid), *[Side()] * ((rules.teams or seats) - 1)),
        stock=cards(stock),
        pile=cards(pile),
        drawn=drawn,
    )


def with_foot_picked_up(table, seat):
    return replace(table, feet=(*table.feet[:seat], (), *table.feet[seat + 1 :]))


def rank_of(some):
    return next((card[0] for card in some if not is_wild(card)), WILD_RANK)


def new(text, rank=None):
    return Play("new", rank or rank_of(cards(text)), cards(text))


def on(rank, text=""):
    return Play("open", rank, cards(text))


def save(rank, text=""):
    return Play("closed", rank, cards(text))


def move(table, kind, **keys):
    return GAME.apply(table, {"seat": table.turn, "type": kind, **keys})


def lay(table, *plays):
    return move(table, "lay", plays=[play.as_json() for play in plays])


def take(table, *plays):
    return move(table, "take_pile", plays=[play.as_json() for play in plays])


def draw(table):
    return move(table, "draw")


def undo(table):
    return move(table, "undo")


def discard(table, card):
    return move(table, "discard", card=card)


def ask(table):
    return move(table, "ask")


def answer(table, *, yes):
    return move(table, "answer", yes=yes)


def view(table, seat=0):
    return GAME.view(table, seat)


def books(table):
    return table.sides[0].books


def hand(table):
    return " ".join(table.hands[0])


def score(table, side=0):
    return GAME.result(replace(table, turn=None)).scores[side]
