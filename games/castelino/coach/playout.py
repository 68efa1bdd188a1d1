"""A round cut down to kinds of card, played much as the strong bot plays. For estimates only."""

from dataclasses import dataclass
from functools import lru_cache
from math import exp, prod
from statistics import fmean

from games.castelino.bots import outlook, strong
from games.castelino.bots.outlook import Kinds, Pairing, with_kind, worth
from games.castelino.rules.options import Options
from games.castelino.rules.scoring import catches, showdown

MOST_TURNS = 60  # After this many turns, the play-out ends and all hands are counted.
LOOKING_AHEAD = 1  # Turns to look ahead.
# A card in a hand that has played some turns is less likely, the higher it is.
FALLING = 0.085
TURNS_OF_FALLING = 5

Throw = tuple[int, int, bool]  # A kind, how many of it, and whether the open card is taken.

_remembered = lru_cache(maxsize=2**15)


@dataclass(slots=True)
class Sketch:
    options: Options
    pairing: Pairing
    hands: list[Kinds]
    owed: list[int]  # By seat, a kind or 0.
    open_kind: int
    # Each turn has its own place in the supply, used or not. So two play-outs of one deal go on
    # drawing the same cards after one of them has taken the open card.
    supply: list[int]
    played: int  # Turns of the round so far.

    def copy(self) -> "Sketch":
        rest = self.open_kind, self.supply, self.played
        return Sketch(self.options, self.pairing, self.hands[:], self.owed[:], *rest)

    def throw(self, seat: int, kind: int, count: int, taking: bool) -> None:
        picked = self.open_kind if taking else self.supply[self.played % len(self.supply)]
        self.hands[seat] = _changed(self.hands[seat], kind, count, picked)
        self.owed[seat], self.open_kind = picked if taking else 0, kind
        self.played += 1

    def lead(self, seat: int, declarer: int | None) -> float:
        """How much less a seat scores than the average of the others, if the round ends now."""
        totals = list(map(_total, self.hands))
        scores = [points for _, points in showdown(self.options, declarer, totals)]
        return (sum(scores) - scores[seat]) / (len(scores) - 1) - scores[seat]


def play_on(sketch: Sketch, seat: int) -> int | None:
    """Play from the turn after `seat`'s to the end of the round. Return the declarer."""
    hands, seats = sketch.hands, len(sketch.hands)
    for _ in range(MOST_TURNS):
        seat = (seat + 1) % seats
        cost, throw = _best(sketch.pairing, hands[seat], sketch.open_kind, sketch.owed[seat])
        if not sketch.owed[seat] and _declares(sketch, seat, cost):
            return seat
        sketch.throw(seat, *throw)
    return None


def _declares(sketch: Sketch, seat: int, cost: float) -> bool:
    options, hands, hand = sketch.options, sketch.hands, sketch.hands[seat]
    if hand == (1,):
        return True
    laps, mine = sketch.played // len(hands), _total(hand)
    sizes = tuple(sorted([len(it) for at, it in enumerate(hands) if at != seat]))
    caught, theirs = _risk(options.tie_catches, mine, sizes, min(laps, TURNS_OF_FALLING))
    impatience = strong.IMPATIENCE * max(0, laps - strong.PATIENT_TURNS)
    if caught >= strong.MOST_RISK + impatience:
        return False
    loss = options.penalty - options.others_score_when_caught * theirs / 2
    playing_on = strong.RIVALS_SHARE * theirs - strong.OUTLOOK_SHARE * cost - strong.PLAYING_ON_COST
    return (1 - caught) * theirs - caught * loss > playing_on - impatience * (options.penalty + 1)


@_remembered
def _risk(tie_catches: bool, mine: int, sizes: Kinds, laps: int) -> tuple[float, float]:
    """The chance of being caught by hands of these sizes, and what they hold on average."""
    hands = [_hand_of(tie_catches, mine, size, laps) for size in sizes]
    return 1 - prod(safe for safe, _ in hands), fmean([mean for _, mean in hands])


@_remembered
def _hand_of(tie_catches: bool, mine: int, size: int, laps: int) -> tuple[float, float]:
    options, totals = Options(tie_catches=tie_catches), list(enumerate(_chances(size, laps)))
    safe = sum(chance for total, chance in totals if not catches(options, mine, total))
    return safe, sum(total * chance for total, chance in totals)


@_remembered
def _chances(size: int, laps: int) -> list[float]:
    """The chance of each hand total, from 0 up."""
    if not size:
        return [1.0]
    cards = [(value, exp(-FALLING * laps * value)) for value in map(worth, range(1, 14))]
    whole, fewer = sum(weight for _, weight in cards), _chances(size - 1, laps)
    chances = [0.0] * (len(fewer) + 10)
    for total, chance in enumerate(fewer):
        for value, weight in cards:
            chances[total + value] += chance * weight / whole
    return chances


@_remembered
def _best(pairing: Pairing, hand: Kinds, open_kind: int, owed: int) -> tuple[float, Throw]:
    """The best throw, by the costs in `bots.outlook`."""
    found = []
    for kind in [owed] if owed else set(hand):
        most = min(hand.count(kind), pairing.max_throw)
        for count in {most} if owed else {1, most}:
            kept = _without(hand, kind, count)
            found.append((_drawing(pairing, kept), (kind, count, False)))
            if open_kind in kept:
                cost = outlook.cost_of_taking(pairing, kept, open_kind, LOOKING_AHEAD)
                found.append((cost, (kind, count, True)))
    return min(found)


@_remembered
def _drawing(pairing: Pairing, kept: Kinds) -> float:
    return sum(
        pairing.chance(kind) * outlook.cost(pairing, with_kind(kept, kind), LOOKING_AHEAD)
        for kind in pairing.kinds
    )


@_remembered
def _total(hand: Kinds) -> int:
    return sum(map(worth, hand))


def _changed(hand: Kinds, kind: int, count: int, picked: int) -> Kinds:
    return with_kind(_without(hand, kind, count), picked)


def _without(hand: Kinds, kind: int, count: int) -> Kinds:
    at = hand.index(kind)
    return hand[:at] + hand[at + count :]
