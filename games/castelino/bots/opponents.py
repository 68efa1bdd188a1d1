"""Reading the other hands from what their players have done.

Each hidden card gets a weight for each kind that it might be. People throw high, so a throw makes
higher cards behind it unlikely; passing over an open card makes its partners unlikely.
"""

from collections import defaultdict
from dataclasses import dataclass

from games.bots.bot import Events
from games.castelino.bots.outlook import Pairing, worth
from games.castelino.rules.state import View
from games.rules.cards import DECK, Card
from games.rules.game import Json

Weights = dict[int, float]  # By kind, or by a hand's total.

KEPT_A_HIGHER_CARD = 0.05
PASSED_OVER_A_PARTNER = 0.1
NEGLIGIBLE = 1e-4
TURNS_REMEMBERED = 8


@dataclass(frozen=True)
class Reading:
    unseen: Weights  # The chances for the top card of the stock.
    hands: dict[int, list[Weights]]  # By seat, the chances for each card.

    def holds(self, seat: int, kind: int) -> float:
        lacks = 1.0
        for card in self.hands[seat]:
            lacks *= 1 - card.get(kind, 0)
        return 1 - lacks

    def totals(self, seat: int) -> Weights:
        """The chance of each total that a seat's hand might have."""
        totals: Weights = {0: 1.0}
        for card in self.hands[seat]:
            before, totals = totals, defaultdict(float)
            for kind, chance in card.items():
                points = worth(kind)
                for total, so_far in before.items() if chance > NEGLIGIBLE else ():
                    totals[total + points] += so_far * chance
        return _chances(totals)


def read(view: View, events: Events) -> Reading:
    pairing = Pairing.of(view.options)
    seen = {*view.hand, view.open_card, *buried_cards(events)}
    unseen = dict.fromkeys(pairing.kinds, NEGLIGIBLE)
    for card in DECK:
        unseen[pairing.kind(card)] += card not in seen
    hands = {
        seat: [
            _chances({kind: weight * unseen[kind] for kind, weight in card.items()})
            for card in _follow(pairing, size, _last_turns(events, seat))
        ]
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
    }
    return Reading(_chances(unseen), hands)


def buried_cards(events: Events) -> list[Card]:
    buried: list[Card] = []
    for event in events:
        buried += event["throw"][:-1]
        if "covered" in event:
            buried.append(event["covered"])
        if "rebuilt" in event:
            buried.clear()
    return buried


def _last_turns(events: Events, seat: int) -> list[Json]:
    return [event for event in events if event["seat"] == seat][-TURNS_REMEMBERED:]


def _follow(pairing: Pairing, size_now: int, turns: list[Json]) -> list[Weights]:
    size = size_now + sum(len(turn["throw"]) - 1 for turn in turns)
    hand = [dict.fromkeys(pairing.kinds, 1.0) for _ in range(size)]
    owed = False
    for turn in turns:
        thrown, count = pairing.kind(turn["throw"][0]), len(turn["throw"])
        for _ in range(count):
            _remove_likeliest(pairing, hand, thrown)
        if not owed:
            higher = [kind for kind in pairing.kinds if worth(kind) > worth(thrown) * count]
            _doubt(hand, [*higher, thrown] if count == 1 else higher, KEPT_A_HIGHER_CARD)
        if owed := "taken" in turn:
            taken = pairing.kind(turn["taken"])
            _remove_likeliest(pairing, hand, taken)
            hand += [{taken: 1.0}, {taken: 1.0}]
        else:
            _doubt(hand, [pairing.kind(turn["covered"])], PASSED_OVER_A_PARTNER)
            hand.append(dict.fromkeys(pairing.kinds, 1.0))
    return hand


def _remove_likeliest(pairing: Pairing, hand: list[Weights], kind: int) -> None:
    def likelihood(card: Weights) -> float:
        return card.get(kind, 0) / sum(pairing.chance(it) * weight for it, weight in card.items())

    hand.remove(max(hand, key=likelihood))


def _doubt(hand: list[Weights], kinds: list[int], factor: float) -> None:
    for card in hand:
        for kind in kinds:
            if kind in card:
                card[kind] *= factor


def _chances(weights: Weights) -> Weights:
    whole = sum(weights.values())
    return {key: weight / whole for key, weight in weights.items()}
