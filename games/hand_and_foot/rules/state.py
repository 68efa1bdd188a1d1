"""A round as it stands, hidden cards and all."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.hand_and_foot.rules.books import Books, Plays
from games.hand_and_foot.rules.cards import is_three, is_wild
from games.hand_and_foot.rules.options import Options, decks
from games.rules.cards import DECK, JOKER, Cards, in_order
from games.rules.game import Json
from games.rules.shuffle import cut_exactly, shuffled


@dataclass(frozen=True, slots=True)
class Side:
    """The books and red threes that a player, or a team, has on the table."""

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
    turn: int | None  # Who must act now.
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
    cut: tuple[int, ...] = ()  # The seats that cut exactly, where that earns a bonus.
    totals: tuple[int, ...] = ()  # By side, before this round of a game to a target. Empty: all 0.
    asker: int | None = None  # Who is waiting for a partner's answer.
    answer: bool | None = None  # The partner's answer in this turn.

    @property
    def whose_turn(self) -> int | None:
        return self.turn if self.asker is None else self.asker

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)


def all_cards(options: Options, seats: int) -> Cards:
    return (*DECK, *[JOKER] * options.jokers) * decks(options, seats)


def deal(
    options: Options,
    *,
    seats: int,
    number: int,
    starter: int,
    seed: str,
    totals: Sequence[int] = (),
) -> State:
    cards = shuffled(all_cards(options, seats), seed, 0)
    size = options.stack_size
    dealt = 2 * size * seats
    stacks = tuple(in_order(cards[at : at + size]) for at in range(0, dealt, size))
    pile, stock = _start_pile(options, cards[dealt:])
    return State(
        options=options,
        seed=seed,
        number=number,
        turn=starter,
        hands=stacks[0::2],
        feet=stacks[1::2],
        sides=(Side(),) * (options.teams or seats),
        stock=stock,
        pile=pile,
        cut=tuple(seat for seat in range(seats) if options.cut_bonus and cut_exactly(seed, seat)),
        totals=tuple(totals) if options.target_score and any(totals) else (),
    )


def _start_pile(options: Options, stock: Cards) -> tuple[Cards, Cards]:
    """The pile, and what is left of the stock."""
    if not options.start_pile:
        return (), stock
    naturals = (at for at, card in enumerate(stock) if not (is_wild(card) or is_three(card)))
    at = next(naturals, 0) if options.start_pile_natural else 0
    return (stock[at],), stock[at + 1 :] + stock[:at]


def revealed(state: State) -> tuple[Json, ...]:
    return tuple(
        {"hand": list(hand), "foot": list(foot)}
        for hand, foot in zip(state.hands, state.feet, strict=True)
    )
