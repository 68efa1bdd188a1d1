"""What one seat may know."""

from dataclasses import dataclass

from games.hand_and_foot.rules.books import Books, Plays
from games.hand_and_foot.rules.cards import WILDS
from games.hand_and_foot.rules.options import Options, in_round, melt
from games.hand_and_foot.rules.state import Side, State
from games.rules.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class View:
    options: Options
    number: int
    seat: int | None
    turn: int | None  # Who must act now: the player whose turn it is, or the partner asked.
    drawn: bool
    hand: Cards
    fresh: Cards  # The cards of the hand that joined it this turn.
    hand_sizes: tuple[int, ...]
    foot_sizes: tuple[int, ...]  # 0 once picked up.
    sides: tuple[Side, ...]
    top: Card | None
    pile_size: int
    stock_size: int
    rebuilds: int
    lays: tuple[Plays, ...]
    undos: int
    went_out: int | None
    frozen_by: Card | None = None  # The pile's lowest wild, where that freezes it.
    cut: tuple[int, ...] = ()  # The seats that cut exactly, where that earns a bonus.
    totals: tuple[int, ...] = ()  # By side, before this round of a game to a target. Empty: all 0.
    asker: int | None = None  # Who is waiting for the answer of `turn`.
    answer: bool | None = None  # The partner's answer in this turn.

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def melt_of(self, side: int) -> int:
        return melt(self.options, self.number, self.totals[side] if self.totals else 0)

    def next_partner(self, seat: int) -> int:
        """Whom `seat` would ask."""
        return (seat + len(self.sides)) % len(self.hand_sizes)

    @property
    def whose_turn(self) -> int | None:
        return self.turn if self.asker is None else self.asker

    @property
    def melt(self) -> int:
        """The melt that the viewer needs. For a spectator, that of the side on turn."""
        return self.melt_of(self.side_of((self.turn or 0) if self.seat is None else self.seat))

    @property
    def draw(self) -> int:
        """How many cards a draw takes in this round."""
        return in_round(self.options.draw, self.number)

    @property
    def pile_take(self) -> int:
        return in_round(self.options.pile_take, self.number)

    @property
    def pile_min(self) -> int:
        return in_round(self.options.pile_min, self.number)

    @property
    def frozen(self) -> bool:
        return self.frozen_by is not None

    @property
    def books(self) -> Books:
        """The books of the viewer's side."""
        return () if self.seat is None else self.sides[self.side_of(self.seat)].books

    @property
    def melt_needed(self) -> int:
        return 0 if self.books else self.melt

    @property
    def in_foot(self) -> bool:
        return self.seat is not None and not self.foot_sizes[self.seat]

    @property
    def partners(self) -> tuple[int, ...]:
        if self.seat is None:
            return ()
        side = range(self.side_of(self.seat), len(self.hand_sizes), len(self.sides))
        return tuple([seat for seat in side if seat != self.seat])

    @property
    def pile_reach(self) -> int:
        """How many cards would leave the pile if it were taken, the top card included."""
        return min(self.pile_size, self.pile_take or self.pile_size)


def view(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    return View(
        options=state.options,
        number=state.number,
        seat=seat,
        turn=state.turn,
        drawn=state.drawn,
        hand=hand,
        fresh=_still_held(state.fresh, hand) if seat == state.whose_turn else (),
        hand_sizes=tuple(map(len, state.hands)),
        foot_sizes=tuple(map(len, state.feet)),
        sides=state.sides,
        top=state.pile[-1] if state.pile else None,
        pile_size=len(state.pile),
        stock_size=len(state.stock),
        rebuilds=state.rebuilds,
        lays=state.lays,
        undos=state.undos,
        went_out=state.went_out,
        frozen_by=_lowest_wild(state.pile) if state.options.wild_freezes else None,
        cut=state.cut,
        totals=state.totals,
        asker=state.asker,
        answer=state.answer,
    )


def _lowest_wild(pile: Cards) -> Card | None:
    """The wild that freezes the pile.

    It came first and leaves last, so it reveals no other card.
    """
    return next((card for card in pile if card in WILDS), None)


def _still_held(fresh: Cards, hand: Cards) -> Cards:
    """The fresh cards still held, in hand order so as not to reveal the stock's or the pile's."""
    unmatched, held = list(fresh), []
    for card in hand:
        if card in unmatched:
            unmatched.remove(card)
            held.append(card)
    return tuple(held)
