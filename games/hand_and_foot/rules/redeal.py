"""Dealing anew all that a seat has not seen."""

from collections import Counter
from collections.abc import Container, Sequence
from random import Random

from games.hand_and_foot.rules.cards import RED_THREES, WILDS
from games.hand_and_foot.rules.sightings import sightings
from games.hand_and_foot.rules.state import State, all_cards
from games.hand_and_foot.rules.view import View
from games.rules.cards import DECK, JOKER, Card, Cards, in_order
from games.rules.game import Json

ANY_CARD = frozenset({*DECK, JOKER})
NO_RED_THREE = ANY_CARD - RED_THREES


def redeal(view: View, events: Sequence[Json], seed: str) -> State:
    return Dealer(view, events).deal(seed, Random(seed))


class Dealer:
    """Deals the unseen cards anew. It reads the round's events once, for any number of deals."""

    def __init__(self, view: View, events: Sequence[Json]) -> None:
        self.view, self.known = view, sightings(view, events)
        self.hands = [
            view.hand if seat == view.seat else tuple(hand.seen)
            for seat, hand in enumerate(self.known.hands)
        ]
        unseen = Counter(all_cards(view.options, len(self.hands)))
        for cards in (
            self.known.pile,
            *self.hands,
            *(side.red_threes for side in view.sides),
            *(book.cards for side in view.sides for book in side.books),
        ):
            unseen.subtract(cards)
        # A rebuilt stock holds only cards of the old pile.
        reshuffled = unseen & Counter(self.known.reshuffled or ())
        self.reshuffled = list(reshuffled.elements())
        self.others = list((unseen - reshuffled).elements())

    def deal(self, seed: str, rng: Random) -> State:
        view, hands = self.view, [list(hand) for hand in self.hands]
        others, reshuffled = self.others[:], self.reshuffled[:]
        rng.shuffle(others)
        rng.shuffle(reshuffled)
        for seat, hand in enumerate(self.known.hands):
            for _ in range(hand.wilds if seat != view.seat else 0):
                hands[seat].append(_take(WILDS, others, reshuffled))
        stock = _cut(reshuffled, view.stock_size) if view.rebuilds else None
        self._fill(hands, reshuffled, others, rng)
        rest = reshuffled + others
        if view.options.red_three_bonus or not view.options.wild_discard:
            rng.shuffle(rest)  # The cards that the hands passed over lie together.
        feet = tuple(in_order(_cut(rest, size)) for size in view.foot_sizes)
        return State(
            options=view.options,
            seed=seed,
            number=view.number,
            turn=view.turn,
            hands=tuple(map(in_order, hands)),
            feet=feet,
            sides=view.sides,
            stock=tuple(rest) if stock is None else stock,
            pile=tuple(self.known.pile),
            rebuilds=view.rebuilds,
            went_out=view.went_out,
            drawn=view.drawn,
            fresh=view.fresh,
            lays=view.lays,
            undos=view.undos,
            cut=view.cut,
            totals=view.totals,
            asker=view.asker,
            answer=view.answer,
        )

    def _fill(
        self, hands: list[list[Card]], reshuffled: list[Card], others: list[Card], rng: Random
    ) -> None:
        """Fill the hidden places.

        Cards gone from a rebuilt stock were drawn, so hands come first.
        """
        sizes = self.view.hand_sizes
        gaps = [seat for seat, size in enumerate(sizes) for _ in range(size - len(hands[seat]))]
        if reshuffled:
            rng.shuffle(gaps)
        allowed = [ANY_CARD if it.may_hold_red_threes else NO_RED_THREE for it in self.known.hands]
        for seat in sorted(gaps, key=lambda seat: allowed[seat] is ANY_CARD):
            hands[seat].append(_take(allowed[seat], reshuffled, others))


def _take(allowed: Container[Card], *heaps: list[Card]) -> Card:
    for heap in heaps:
        for place, card in enumerate(heap):
            if card in allowed:
                return heap.pop(place)
    raise AssertionError("The true deal had such a card.")


def _cut(heap: list[Card], count: int) -> Cards:
    cards = tuple(heap[:count])
    del heap[:count]
    return cards
