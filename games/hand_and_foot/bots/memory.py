"""What an attentive player remembers of a round."""

from dataclasses import dataclass

from games.bots.bot import Events
from games.hand_and_foot.rules.sightings import cards_in
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card
from games.rules.game import Json


@dataclass
class Memory:
    pile: list[Card]  # The top card last.
    held: list[list[Card]]  # By seat: cards seen to join the hand, and not seen to leave it.

    def under_top(self, view: View) -> list[Card]:
        """The cards that would join the hand of whoever took the pile."""
        return self.pile[-view.pile_reach : -1]


def recall(view: View, events: Events) -> Memory:
    memory = Memory([], [[] for _ in view.hand_sizes])
    for event in events:
        if event["type"] not in ("draw", "ask", "answer"):
            _follow(memory, event)
        if "rebuilt" in event:
            del memory.pile[:-1]
    return memory


def _follow(memory: Memory, event: Json) -> None:
    pile, held = memory.pile, memory.held[event["seat"]]
    if event["type"] == "undo":
        held += cards_in(event["undone"])
    elif event["type"] == "discard":
        if not pile and "covered" in event:
            pile.append(event["covered"])
        pile.append(event["card"])
        if event["card"] in held:
            held.remove(event["card"])
    else:
        for card in cards_in(event["plays"]) if held else ():
            if card in held:
                held.remove(card)
        if event["type"] == "take_pile":
            reach = event.get("under", 0) + 1
            held += pile[-reach:-1]
            del pile[-reach:]
