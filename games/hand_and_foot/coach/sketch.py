"""A round cut down to counts, which plays some twenty times as fast as the rules do.

It is for estimates only. Suits are forgotten, nothing is checked, and a partner always says yes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.hand_and_foot.rules.cards import WILD_RANK, points
from games.hand_and_foot.rules.going_out import books_needed
from games.hand_and_foot.rules.options import BOOK_SIZE, Options
from games.hand_and_foot.rules.scoring import table_score
from games.hand_and_foot.rules.state import Side
from games.hand_and_foot.rules.view import View
from games.rules.cards import DECK, JOKER, Card, Cards


class Terms:
    """The house rules for this round, precomputed for speed."""

    def __init__(self, view: View) -> None:
        self.options = options = view.options
        self.draw, self.pile_take, self.pile_min = view.draw, view.pile_take, view.pile_min
        self.melts = [view.melt_of(side) for side in range(len(view.sides))]
        self.reds, self.blacks, self.wild_books = books_needed(options, view.number).values()
        # The points of each card, and of each natural rank.
        self.points = {card: points(options, card) for card in (*DECK, JOKER)}
        self.points |= {card[0]: points(options, card) for card in DECK}


@dataclass(slots=True)
class Hand:
    naturals: dict[str, int]  # By rank.
    wilds: list[Card]
    threes: list[Card]
    size: int
    foot: Cards  # Empty once picked up.

    @classmethod
    def of(cls, cards: Sequence[Card], foot: Cards) -> "Hand":
        hand = cls({}, [], [], 0, foot)
        hand.add(cards)
        return hand

    def copy(self) -> "Hand":
        return Hand(self.naturals.copy(), self.wilds[:], self.threes[:], self.size, self.foot)

    def add(self, cards: Sequence[Card]) -> None:
        naturals = self.naturals
        for card in cards:
            rank = card[0]
            if rank in "2X":
                self.wilds.append(card)
            elif rank == "3":
                self.threes.append(card)
            else:
                naturals[rank] = naturals.get(rank, 0) + 1
        self.size += len(cards)

    def remove(self, rank: str, count: int) -> None:
        if left := self.naturals[rank] - count:
            self.naturals[rank] = left
        else:
            del self.naturals[rank]
        self.size -= count

    def cost(self, terms: Terms) -> int:
        """What it would take from the score if the round ended now."""
        worth = terms.points
        held = sum([worth[rank] * count for rank, count in self.naturals.items()])
        return held + sum([worth[card] for card in (*self.wilds, *self.threes, *self.foot)])


@dataclass(slots=True)
class Spread:
    """What a side has on the table."""

    sizes: dict[str, int]  # Of the open books, by rank.
    wilds: dict[str, int]  # The number of wilds in each open book that has any.
    closed: str  # The ranks of the closed books.
    reds: int
    blacks: int
    wild_books: int
    score: int

    @classmethod
    def of(cls, options: Options, side: Side) -> "Spread":
        colours = [book.colour for book in side.books if book.closed]
        return cls(
            sizes={it.rank: len(it.cards) for it in side.books if not it.closed},
            wilds={it.rank: it.wilds for it in side.books if it.wilds and not it.closed},
            closed="".join(book.rank for book in side.books if book.closed),
            reds=colours.count("red"),
            blacks=colours.count("black"),
            wild_books=colours.count("wild"),
            score=table_score(options, side),
        )

    def copy(self) -> "Spread":
        counts = self.reds, self.blacks, self.wild_books, self.score
        return Spread(self.sizes.copy(), self.wilds.copy(), self.closed, *counts)

    def has_its_books(self, terms: Terms) -> bool:
        return (
            self.reds >= terms.reds
            and self.blacks >= terms.blacks
            and self.wild_books >= terms.wild_books
        )

    def may_start(self, terms: Terms, rank: str) -> bool:
        return rank not in self.sizes and (terms.options.second_books or rank not in self.closed)

    def wild_room(self, terms: Terms, rank: str) -> int:
        options, size, wilds = terms.options, self.sizes[rank], self.wilds.get(rank, 0)
        most = min(options.max_wilds, size - wilds - (not options.wilds_may_equal))
        return min(most - wilds, BOOK_SIZE - size)

    def lay(self, terms: Terms, hand: Hand, rank: str, naturals: int, wilds: int = 0) -> None:
        """Lay cards from the hand on the open book of a rank, or in a new one."""
        if naturals:
            hand.remove(rank, naturals)
            self.score += terms.points[rank] * naturals
        if wilds:
            hand.wilds.sort()
            for _ in range(wilds):
                self.score += terms.points[hand.wilds.pop()]
            hand.size -= wilds
            self.wilds[rank] = self.wilds.get(rank, 0) + wilds
        self.sizes[rank] = size = self.sizes.get(rank, 0) + naturals + wilds
        if size >= BOOK_SIZE:
            self._close(terms, rank)

    def save(self, terms: Terms, hand: Hand, rank: str, count: int) -> None:
        hand.remove(rank, count)
        self.score += terms.points[rank] * count * terms.options.saved_cards_score

    def _close(self, terms: Terms, rank: str) -> None:
        options, wilds = terms.options, self.wilds.pop(rank, 0)
        del self.sizes[rank]
        self.closed += rank
        if rank == WILD_RANK:
            self.wild_books += 1
            self.score += options.wild_bonus
        elif wilds:
            self.blacks += 1
            self.score += options.black_bonus
        else:
            self.reds += 1
            self.score += options.red_bonus + options.sevens_bonus * (rank == "7")
        if not options.closed_cards_score:
            natural, wild = terms.points.get(rank, 0), (2 * terms.points["2"] + terms.points[JOKER])
            self.score -= natural * (BOOK_SIZE - wilds) + wild * wilds // 3


@dataclass(slots=True)
class Sketch:
    terms: Terms
    hands: list[Hand]
    spreads: list[Spread]
    pile: list[Card]  # The top card last.
    # Each turn has its own place in the supply, used or not. So two play-outs of one deal go on
    # drawing the same cards after one of them has taken the pile.
    supply: Sequence[Card]
    stock_size: int
    turns: int = 0
    replacements: int = 0  # Cards drawn for red threes, from the far end of the supply.
    over: bool = False

    def copy(self) -> "Sketch":
        """Copy a sketch. It must not have been played on yet."""
        hands, spreads = [it.copy() for it in self.hands], [it.copy() for it in self.spreads]
        return Sketch(self.terms, hands, spreads, self.pile[:], self.supply, self.stock_size)

    def spread_of(self, seat: int) -> Spread:
        return self.spreads[seat % len(self.spreads)]

    def team_of(self, seat: int) -> Iterable[Hand]:
        return self.hands[seat % len(self.spreads) :: len(self.spreads)]

    def under_top(self) -> list[Card]:
        return self.pile[-self.terms.pile_take : -1]

    def draw(self, seat: int) -> None:
        terms, count = self.terms, self.terms.draw
        if self.stock_size < count and terms.options.rebuild_stock:
            self.stock_size += len(self.pile[:-1])
            del self.pile[:-1]
        if self.stock_size < count:
            self.over = True
            return
        self.stock_size -= count
        start = self.turns * count % (len(self.supply) - count + 1)
        self.pick_up(seat, self.supply[start : start + count])

    def take_pile(self, seat: int) -> None:
        """Take the rest of the pile, once its top card has been laid."""
        under = self.under_top()
        del self.pile[-len(under) - 1 :]
        self.pick_up(seat, under)

    def pick_up(self, seat: int, cards: Sequence[Card]) -> None:
        hand, bonus = self.hands[seat], self.terms.options.red_three_bonus
        hand.add(cards)
        if bonus and hand.threes:
            for three in [it for it in hand.threes if it[1] in "HD"]:
                hand.threes.remove(three)
                hand.size -= 1
                self.spread_of(seat).score += bonus
                self.replacements += 1
                self.stock_size -= 1
                hand.add([self.supply[-self.replacements % len(self.supply)]])

    def run_out(self, seat: int) -> None:
        """An empty hand picks up the foot, and an empty foot goes out."""
        hand = self.hands[seat]
        if hand.foot:
            foot, hand.foot = hand.foot, ()
            self.pick_up(seat, foot)
        else:
            self.over = True
            self.spread_of(seat).score += self.terms.options.out_bonus

    def discard(self, seat: int, card: Card) -> None:
        hand = self.hands[seat]
        if card[0] in "23X":
            (hand.threes if card[0] == "3" else hand.wilds).remove(card)
            hand.size -= 1
        else:
            hand.remove(card[0], 1)
        self.pile.append(card)
        if not hand.size:
            self.run_out(seat)

    def turns_to_go_out(self, seat: int) -> float:
        """A rough guess, as the strong bot makes it."""
        terms, spread = self.terms, self.spread_of(seat)
        building = 2.0 * max(0, terms.blacks - spread.blacks)
        building += 6 * max(0, terms.wild_books - spread.wild_books)
        if (reds := terms.reds - spread.reds) > 0:
            clean = [size for rank, size in spread.sizes.items() if rank not in spread.wilds]
            longest = sorted(clean, reverse=True)[:reds]
            building += 2.5 * (BOOK_SIZE * reds - sum(longest) - (reds - len(longest)))
        building *= 2 / terms.draw
        hand = self.hands[seat]
        shedding = 0.7 * hand.size + (4 if hand.foot else 0)
        return building + 0.3 * shedding if building > shedding else shedding + 0.3 * building

    def turns_left(self, but: int | None = None) -> float:
        """Estimate each player's turns until the cards run out or someone but `but` goes out."""
        seats, draw = len(self.hands), self.terms.draw
        if self.terms.options.rebuild_stock:
            cards_last = (self.stock_size + len(self.pile)) / (seats * (draw - 1)) - 1
        else:
            cards_last = self.stock_size / (seats * draw) - 1
        return min(cards_last, *[self.turns_to_go_out(it) for it in range(seats) if it != but])
