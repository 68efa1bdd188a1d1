"""Moves and endings in plain sentences."""

from games.hand_and_foot.rules.cards import WILD_RANK, is_wild, rank_name
from games.hand_and_foot.rules.options import CARDS_DRAWN
from games.hand_and_foot.rules.scoring import Count
from games.hand_and_foot.rules.sightings import cards_in
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen.partner_question import ANSWERS, QUESTION
from games.rules.cards import name
from games.rules.game import Json
from games.rules.glossary import USUAL, Glossary
from games.rules.words import counted, listed, spelled
from games.screens.screen import FACE_DOWN, Flight, Instruction, Story

MOST_IN_FLIGHT = 6


def story(event: Json, mover: str, glossary: Glossary = USUAL) -> Story:
    if event["type"] == "ask":
        return Story(f"{mover} asked to go out.", said=QUESTION)
    if event["type"] == "answer":
        yes = event["yes"]
        return Story(f"{mover} said {'yes' if yes else 'no'}.", said=f"{ANSWERS[yes]}.")
    deed, flights = _deed(event, glossary)
    text = f"{mover} {listed([deed, *_consequences(event, glossary)])}."
    if event.get("rebuilt"):
        text += " The pile was shuffled into the stock."
    if event.get("froze") and not event.get("over"):
        text += " The pile is frozen."
    if event.get("thawed"):
        text += " The pile is no longer frozen."
    if event.get("over") and not event.get("out"):
        text += " The stock ran out, so the round is over."
    return Story(text, flights, _cheer(event, glossary))


def instruction(view: View, move: Json) -> Instruction:
    match move["type"]:
        case "draw":
            return Instruction(f"Draw {spelled(view.draw)} cards.")
        case "discard":
            return Instruction(f"Discard the {name(move['card'])}.", [move["card"]])
        case "undo":
            return Instruction("Take back the cards just laid.")
        case "ask":
            return Instruction("Ask to go out.")
        case "answer":
            return Instruction(f"Say {'yes' if move['yes'] else 'no'}.")
    is_pile = move["type"] == "take_pile"
    plays = _with_top(move["plays"], view.top) if is_pile else move["plays"]
    deed = "Take the pile, and lay" if is_pile else "Lay"
    return Instruction(f"{deed} {listed([_play(play) for play in plays])}.", cards_in(plays))


def moment(event: Json, glossary: Glossary = USUAL) -> str:
    deeds = ["took the pile"] if event["type"] == "take_pile" else []
    if event.get("melt"):
        deeds.append(f"made the {glossary['melt']}")
    deeds += _consequences(event | {"red_threes": ()}, glossary)
    return listed(deeds) if deeds else ""


def ending(details: Count, names: tuple[str, ...]) -> str:
    if details["seat"] is None:
        return "The stock ran out"
    return f"{names[details['seat']]} went out"


def verdict(details: Count, seat: int) -> tuple[str, str]:
    return ("Went out", "gold") if seat == details["seat"] else ("", "")


def _deed(event: Json, glossary: Glossary) -> tuple[str, list[Flight]]:
    match event["type"]:
        case "draw" if event.get("over") and "red_threes" not in event:
            return "could not draw", []
        case "draw":
            count = event.get("drew", CARDS_DRAWN)
            return f"drew {spelled(count)} cards", [("stock", "seat", [FACE_DOWN] * count)]
        case "discard":
            return f"discarded the {name(event['card'])}", [("seat", "pile", [event["card"]])]
        case "undo":
            cards = cards_in(event["undone"])
            return f"took back {counted(len(cards), 'card')}", [("books", "seat", _few(cards))]
        case "lay":
            flight = ("seat", "books", _few(cards_in(event["plays"])))
            return _laid(event, event["plays"], glossary), [flight]
    return _took_pile(event, glossary)


def _took_pile(event: Json, glossary: Glossary) -> tuple[str, list[Flight]]:
    top, under = event["top"], event.get("under", 0)
    plays = _with_top(event["plays"], top)
    beneath = f" with {counted(under, 'card')} under it" if under else ""
    laid = _laid(event, plays, glossary)
    return f"took the {name(top)} from the pile{beneath}, then {laid}", [
        ("pile", "books", [top]),
        ("seat", "books", _few(cards_in(event["plays"]))),
        ("pile", "seat", _few([FACE_DOWN] * under)),
    ]


def _with_top(plays: list[Json], top: str | None) -> list[Json]:
    first, *rest = plays
    return [first | {"cards": [top, *first["cards"]]}, *rest]


def _laid(event: Json, plays: list[Json], glossary: Glossary) -> str:
    verb = f"made the {glossary['melt']} with" if event.get("melt") else "laid"
    return f"{verb} {listed([_play(play) for play in plays])}"


def _play(play: Json) -> str:
    size, rank = len(play["cards"]), rank_name(play["rank"])
    wilds = 0 if play["rank"] == WILD_RANK else sum(map(is_wild, play["cards"]))
    if play["to"] == "new":
        return f"a book of {size} {rank}" + (f" ({wilds} wild)" if wilds else "")
    if wilds == size:
        return f"{counted(size, 'wild')} on the {rank}"
    return f"{counted(size, 'card')}{f' ({wilds} wild)' if wilds else ''} on the {rank}"


def _consequences(event: Json, glossary: Glossary) -> list[str]:
    told = [
        f"closed a {glossary[book['colour']]} book"
        + ("" if book["rank"] == WILD_RANK else f" of {rank_name(book['rank'])}")
        for book in event.get("closed", ())
    ]
    if event.get("foot"):
        told.append("picked up the foot")
    if threes := event.get("red_threes"):
        told.append(f"put down {counted(len(threes), 'red three')}")
    if event.get("out"):
        told.append("went out")
    return told


def _cheer(event: Json, glossary: Glossary) -> str:
    if event.get("foot"):
        return "Into the foot!"
    if closed := event.get("closed"):
        colour = glossary[closed[0]["colour"]]
        return f"A {colour} book!" if len(closed) == 1 else f"{len(closed)} books!"
    return ""


def _few(cards: list[str]) -> list[str]:
    return cards[:MOST_IN_FLIGHT]
