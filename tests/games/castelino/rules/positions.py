"""Draw a position as text, and make moves in it."""

from games.castelino.rules.state import State
from games.catalogue import GAMES
from games.rules.cards import in_order
from tests.games.rules.helpers import SEED, cards

GAME = GAMES["castelino"]


def position(*hands, discards="7C", stock="2C 3C", owed=None, **options):
    """Seat 0 is on turn. The open card is the last of the discards."""
    hands = hands if len(hands) > 1 else (*hands, "9D 8D")
    return State(
        options=GAME.load_options(options),
        seed=SEED,
        number=0,
        turn=0,
        hands=tuple(in_order(cards(hand)) for hand in hands),
        owed=(owed, *[None] * (len(hands) - 1)),
        stock=cards(stock),
        discards=cards(discards),
    )


def throw(table, thrown, take="stock"):
    move = {"seat": table.turn, "type": "turn", "throw": thrown.split(), "take": take}
    return GAME.apply(table, move)


def declare(table):
    return GAME.apply(table, {"seat": table.turn, "type": "declare"})
