"""A round as it stands, and what one seat may know of it."""

from dataclasses import dataclass

from games.castelino.rules.options import Options
from games.rules.cards import DECK, RANKS, Card, Cards, in_order, pack, unpack
from games.rules.game import Json
from games.rules.shuffle import shuffled

HAND_SIZE = 5
VALUES = {rank: min(place, 10) for place, rank in enumerate(RANKS, start=1)}


@dataclass(frozen=True, slots=True)
class State:
    options: Options
    seed: str
    number: int
    turn: int | None
    hands: tuple[Cards, ...]
    owed: tuple[Card | None, ...]  # By seat: the open card that they took and must throw.
    stock: Cards  # The top card first.
    discards: Cards  # The oldest first, so the last is the open card.
    rebuilds: int = 0
    declarer: int | None = None


@dataclass(frozen=True, slots=True)
class View:
    options: Options
    number: int
    seat: int | None
    turn: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    owed: tuple[Card | None, ...]  # Public: everyone saw who took the open card.
    open_card: Card
    stock_size: int
    rebuilds: int
    declarer: int | None

    @property
    def my_owed(self) -> Card | None:
        return None if self.seat is None else self.owed[self.seat]

    @property
    def total(self) -> int:
        return total(self.hand)


def value(card: Card) -> int:
    return VALUES[card[0]]


def total(cards: Cards) -> int:
    return sum([VALUES[card[0]] for card in cards])


def deal(options: Options, *, seats: int, number: int, starter: int, seed: str) -> State:
    deck = shuffled(DECK, seed, 0)
    dealt = seats * HAND_SIZE
    return State(
        options=options,
        seed=seed,
        number=number,
        turn=starter,
        hands=tuple(in_order(deck[at : at + HAND_SIZE]) for at in range(0, dealt, HAND_SIZE)),
        owed=(None,) * seats,
        stock=deck[dealt + 1 :],
        discards=(deck[dealt],),
    )


def view(state: State, seat: int | None) -> View:
    return View(
        options=state.options,
        number=state.number,
        seat=seat,
        turn=state.turn,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        owed=state.owed,
        open_card=state.discards[-1],
        stock_size=len(state.stock),
        rebuilds=state.rebuilds,
        declarer=state.declarer,
    )


def revealed(state: State) -> tuple[Json, ...]:
    return tuple({"hand": list(hand)} for hand in state.hands)


def dump(state: State) -> Json:
    return {
        "number": state.number,
        "turn": state.turn,
        "hands": [pack(hand) for hand in state.hands],
        "owed": list(state.owed),
        "stock": pack(state.stock),
        "discards": pack(state.discards),
        "rebuilds": state.rebuilds,
        "declarer": state.declarer,
    }


def load(options: Options, seed: str, data: Json) -> State:
    return State(
        options=options,
        seed=seed,
        number=data["number"],
        turn=data["turn"],
        hands=tuple(unpack(hand) for hand in data["hands"]),
        owed=tuple(data["owed"]),
        stock=unpack(data["stock"]),
        discards=unpack(data["discards"]),
        rebuilds=data["rebuilds"],
        declarer=data["declarer"],
    )
