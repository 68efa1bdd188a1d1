"""A round as it stands, hidden cards and all."""

from dataclasses import dataclass

from games.rules.cards import DECK, JOKER, Cards, in_order
from games.rules.game import Json
from games.rules.hand_and_foot.books import Books, Plays
from games.rules.hand_and_foot.options import Options, decks
from games.rules.shuffle import shuffled


@dataclass(frozen=True, slots=True)
class Side:
    """What a player, or a team, has on the table."""

    books: Books = ()
    red_threes: Cards = ()

    @property
    def melted(self) -> bool:
        return bool(self.books)


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    number: int
    turn: int | None
    hands: tuple[Cards, ...]
    feet: tuple[Cards, ...]  # Empty once picked up.
    sides: tuple[Side, ...]
    stock: Cards  # The top card first.
    pile: Cards  # The top card last.
    rebuilds: int = 0
    went_out: int | None = None
    drawn: bool = False  # This turn has begun, with a draw or by taking the pile.
    fresh: Cards = ()  # What joined the hand this turn.
    lays: tuple[Plays, ...] = ()  # The lay-downs that an undo may take back.
    undos: int = 0

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)


def all_cards(options: Options, seats: int) -> Cards:
    return (*DECK, JOKER, JOKER) * decks(options, seats)


def deal(options: Options, *, seats: int, number: int, starter: int, seed: str) -> State:
    cards = shuffled(all_cards(options, seats), seed, 0)
    size = options.stack_size
    dealt = 2 * size * seats
    stacks = tuple(in_order(cards[at : at + size]) for at in range(0, dealt, size))
    pile = (cards[dealt],) if options.start_pile else ()
    return State(
        options=options,
        seed=seed,
        number=number,
        turn=starter,
        hands=stacks[0::2],
        feet=stacks[1::2],
        sides=(Side(),) * (options.teams or seats),
        stock=cards[dealt + len(pile) :],
        pile=pile,
    )


def revealed(state: State) -> tuple[Json, ...]:
    return tuple(
        {"hand": list(hand), "foot": list(foot)}
        for hand, foot in zip(state.hands, state.feet, strict=True)
    )
