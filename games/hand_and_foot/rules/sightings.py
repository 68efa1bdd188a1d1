"""What the public moves of a round prove about the cards that are out of sight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.hand_and_foot.rules.cards import is_wild
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card
from games.rules.game import Json


@dataclass
class Holding:
    """One seat's hand."""

    size: int
    seen: list[Card] = field(default_factory=list)  # Seen to join it, and no copy seen to leave.
    wilds: int = 0  # How many of the rest must be wild.
    may_hold_red_threes: bool = True

    def gain(self, cards: Sequence[Card]) -> None:
        self.size += len(cards)
        self.seen += cards

    def lose(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self.size -= 1
            if card in self.seen:
                self.seen.remove(card)
            elif self.wilds and is_wild(card):
                self.wilds -= 1


@dataclass
class Sightings:
    pile: list[Card]  # The top card last.
    hands: list[Holding]
    reshuffled: list[Card] | None = None  # What the stock was last rebuilt from.


def sightings(view: View, events: Sequence[Json]) -> Sightings:
    tops = (it.get("covered") or it.get("top") for it in events if _moves_the_pile(it))
    turned_up = next(tops, view.top)
    hands = [Holding(view.options.stack_size) for _ in view.hand_sizes]
    known = Sightings([turned_up] if turned_up else [], hands)
    for event in events:
        _follow(known, view, event)
    return known


def _moves_the_pile(event: Json) -> bool:
    return event["type"] in ("discard", "take_pile")


def _follow(known: Sightings, view: View, event: Json) -> None:
    options, pile, hand = view.options, known.pile, known.hands[event["seat"]]
    hand.lose(cards_in(event.get("plays", ())))
    match event["type"]:
        case "draw":
            hand.size += view.draw
        case "undo":
            hand.gain(cards_in(event["undone"]))
        case "take_pile":
            reach = event.get("under", 0) + 1
            hand.gain(pile[-reach:-1])
            del pile[-reach:]
        case "discard":
            hand.lose([event["card"]])
            pile.append(event["card"])
            if is_wild(event["card"]) and not options.wild_discard:
                hand.wilds = hand.size - len(hand.seen)
    if "foot" in event:
        hand.size = options.stack_size
    threes = event.get("red_threes", ())
    hand.lose(threes)
    hand.size += len(threes)
    if options.red_three_bonus and (event["type"] in ("draw", "take_pile") or "foot" in event):
        hand.may_hold_red_threes = event["type"] == "discard" or "over" in event
    if "rebuilt" in event:
        known.reshuffled = pile[:-1]
        del pile[:-1]


def cards_in(plays: Iterable[Json]) -> list[Card]:
    return [card for play in plays for card in play["cards"]]
