"""`Sketch`es of a round as one seat sees it, each with the unseen cards dealt anew."""

from collections.abc import Sequence
from random import Random

from games.hand_and_foot.coach.sketch import Hand, Sketch, Spread, Terms
from games.hand_and_foot.rules.options import Options
from games.hand_and_foot.rules.redeal import Dealer
from games.hand_and_foot.rules.state import all_cards
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card
from games.rules.game import Json

LEAST_SUPPLY = 40  # A stock shorter than this is followed by the cards that would rebuild it.


class Sketcher:
    def __init__(self, view: View, events: Sequence[Json]) -> None:
        self.view, self.terms, self.dealer = view, Terms(view), Dealer(view, events)
        self.spreads = [Spread.of(view.options, side) for side in view.sides]
        self.unlikely = _unlikely(view, events)

    def sketch(self, rng: Random) -> Sketch:
        """Deal one sample. Copy it before playing on it."""
        state = self.dealer.deal("", rng)
        supply = list(state.stock)
        hands = [
            Hand.of(self._likelier(seat, cards, supply, rng), foot)
            for seat, (cards, foot) in enumerate(zip(state.hands, state.feet, strict=True))
        ]
        if len(supply) < LEAST_SUPPLY:
            supply += _reserve(state.options, state.pile, rng)
        return Sketch(self.terms, hands, self.spreads, list(state.pile), supply, len(state.stock))

    def _likelier(
        self, seat: int, cards: Sequence[Card], stock: list[Card], rng: Random
    ) -> list[Card]:
        """The hand, with each card that its player would hardly have kept changed for another."""
        hand, unlikely, seen = list(cards), self.unlikely.get(seat, ""), self.dealer.hands[seat]
        for place, card in enumerate(hand if len(stock) >= LEAST_SUPPLY else ()):
            for _ in range(4 if card[0] in unlikely and card not in seen else 0):
                if stock[other := rng.randrange(len(stock))][0] not in unlikely:
                    hand[place], stock[other] = stock[other], card
                    break
        return hand


def _unlikely(view: View, events: Sequence[Json]) -> dict[int, str]:
    """By seat, ranks that it probably lacks, or it would have laid or discarded them last turn."""
    last = {it["seat"]: it for it in events if it["type"] == "discard" and it["seat"] != view.seat}
    return {
        seat: "".join(it.rank for it in view.sides[view.side_of(seat)].books if not it.closed)
        + ("" if event["card"][0] == "3" else "3")
        for seat, event in last.items()
        if "foot" not in event
    }


def _reserve(options: Options, pile: Sequence[Card], rng: Random) -> list[Card]:
    """The pile, and then any cards at all, to stand for those not yet discarded."""
    return [*rng.sample(pile, len(pile)), *rng.choices(all_cards(options, 3), k=LEAST_SUPPLY)]
