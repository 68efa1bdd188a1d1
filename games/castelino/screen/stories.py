"""Moves and the showdown in plain sentences."""

from games.castelino.rules.scoring import Showdown
from games.castelino.rules.state import View
from games.rules.cards import name
from games.rules.game import Json
from games.rules.words import listed
from games.screens.screen import FACE_DOWN, Flight, Instruction, Story


def story(event: Json, mover: str) -> Story:
    if event["type"] == "declare":
        return Story(f"{mover} declared.")
    taken = event.get("taken")
    thrown = _named(event["throw"])
    picked = f"took the open {name(taken)}" if taken else "picked up from the stock"
    text = f"{mover} threw {thrown}, and {picked}."
    if event.get("rebuilt"):
        text += " The discards were shuffled into a new stock."
    if event.get("over"):
        text += " That was the tenth time, so the round is over."
    pick_up: Flight = ("pile", "seat", [taken]) if taken else ("stock", "seat", [FACE_DOWN])
    return Story(text, [("seat", "pile", event["throw"]), pick_up])


def instruction(view: View, move: Json) -> Instruction:
    if move["type"] == "declare":
        return Instruction(f"Declare with {view.total}.")
    is_open = move["take"] == "open"
    pick_up = f"take the open {name(view.open_card)}" if is_open else "pick up from the stock"
    return Instruction(f"Throw {_named(move['throw'])}, and {pick_up}.", move["throw"])


def moment(event: Json) -> str:
    return "declared" if event["type"] == "declare" else ""


def ending(details: Showdown, names: tuple[str, ...]) -> str:
    declarer = details["seat"]
    if declarer is None:
        return "Nobody declared before the stock ran out for the tenth time"
    declared = f"{names[declarer]} declared with {details['totals'][declarer]}"
    if details["caught_by"]:
        return f"{declared} and was caught by {listed([names[it] for it in details['caught_by']])}!"
    return f"{declared} and won the round"


def verdict(details: Showdown, seat: int) -> tuple[str, str]:
    total = details["totals"][seat]
    if seat == details["seat"]:
        return (
            (f"Caught with {total}", "bad")
            if details["caught_by"]
            else (f"Won with {total}", "gold")
        )
    return f"Held {total}", "gold" if seat in details["caught_by"] else ""


def _named(cards: list[str]) -> str:
    return listed([f"the {name(card)}" for card in cards])
