"""Simplified copies of a round as one seat sees it, each with the unseen cards dealt anew."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

from games.castelino.bots.opponents import Reading
from games.castelino.bots.outlook import Kinds, Pairing
from games.castelino.coach.playout import Sketch
from games.castelino.rules.redeal import redeal
from games.castelino.rules.state import View
from games.rules.game import Json

LEAST_SUPPLY = 20  # A stock shorter than this is followed by the cards that would rebuild it.


class Sketcher:
    def __init__(self, view: View, events: Sequence[Json], reading: Reading) -> None:
        self.view, self.played, self.pairing = view, len(events), Pairing.of(view.options)
        kind, state = self.pairing.kind, redeal(view, events, "coach")
        self.hand, self.kinds = tuple(sorted(map(kind, view.hand))), list(self.pairing.kinds)
        self.owed = [kind(card) if card else 0 for card in view.owed]
        self.discards = [kind(card) for card in state.discards]
        others = [card for seat in reading.hands for card in state.hands[seat]]
        self.unseen = sorted(map(kind, (*others, *state.stock)))
        # By seat, for each card but an owed pair: the chances of the kinds, added up.
        self.cards: dict[int, list[list[float]]] = {}
        for seat, hand in reading.hands.items():
            owed = self.owed[seat]
            for _ in range(2 if owed else 0):
                self.unseen.remove(owed)
                hand = sorted(hand, key=lambda card: card.get(owed, 0))[:-1]
            self.cards[seat] = [list(accumulate(it.get(k, 0) for k in self.kinds)) for it in hand]

    def sketch(self, rng: Random, *, reading: bool) -> Sketch:
        """Deal one sample. With `reading`, hands are weighted by how their players have played."""
        stock = self.unseen[:]
        hands = [
            self._hand(seat, stock, rng, reading=reading) if seat in self.cards else self.hand
            for seat in range(len(self.owed))
        ]
        rng.shuffle(stock)
        if len(stock) < LEAST_SUPPLY:
            stock += rng.choices(self.discards + self.unseen, k=LEAST_SUPPLY)
        turned = -self.played % len(stock)  # So that the next turn draws the top card.
        supply, options = stock[turned:] + stock[:turned], self.view.options
        return Sketch(
            options, self.pairing, hands, self.owed, self.discards[-1], supply, self.played
        )

    def _hand(self, seat: int, stock: list[int], rng: Random, *, reading: bool) -> Kinds:
        hand = [self.owed[seat]] * 2 if self.owed[seat] else []
        for chances in self.cards[seat]:
            kind = rng.choices(self.kinds, cum_weights=chances)[0] if reading else 0
            hand.append(kind if kind in stock else rng.choice(stock))
            stock.remove(hand[-1])
        return tuple(sorted(hand))
