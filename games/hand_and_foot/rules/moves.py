"""Moves as JSON: reading them, and telling what everyone saw them do."""

from games.hand_and_foot.rules.books import TARGETS, Books, Play, Plays
from games.hand_and_foot.rules.cards import WILD_RANK
from games.hand_and_foot.rules.options import CARDS_DRAWN
from games.hand_and_foot.rules.view import View
from games.rules import moves
from games.rules.cards import RANKS
from games.rules.game import Json, MalformedMove

TYPES = ("draw", "take_pile", "lay", "undo", "discard", "ask", "answer")


def clean_move(raw: object) -> Json:
    given = moves.read_object(raw, "A move")
    move: Json = {"seat": moves.read_seat(given), "type": moves.read_choice(given, "type", TYPES)}
    if move["type"] == "discard":
        move["card"] = moves.read_card(given.get("card"))
    elif move["type"] == "answer":
        move["yes"] = moves.read_flag(given, "yes")
    elif move["type"] in ("take_pile", "lay"):
        move["plays"] = [play.as_json() for play in read_plays(given.get("plays"))]
    return move


def read_plays(raw: object) -> Plays:
    if not isinstance(raw, list) or len(raw) > moves.MOST_CARDS:
        raise MalformedMove(f'The move needs "plays": a list of at most {moves.MOST_CARDS}.')
    return tuple([_read_play(moves.read_object(play, "A play")) for play in raw])


def event(before: View, move: Json, after: View) -> Json:
    """The public event for a move. Keys beyond the move's own are left out when empty."""
    seat, kind = move["seat"], move["type"]
    was, now = before.sides[before.side_of(seat)], after.sides[after.side_of(seat)]
    seen = {
        "drew": kind == "draw" and before.draw != CARDS_DRAWN and before.draw,
        "top": kind == "take_pile" and before.top,
        "under": kind == "take_pile" and before.pile_reach - 1,
        "covered": kind == "discard" and before.top,
        "undone": kind == "undo" and [play.as_json() for play in before.lays[-1]],
        "melt": now.melted and not was.melted,
        "closed": was is not now and _newly_closed(was.books, now.books),
        "foot": after.foot_sizes[seat] < before.foot_sizes[seat],
        "red_threes": list(now.red_threes[len(was.red_threes) :]),
        "rebuilt": after.rebuilds > before.rebuilds,
        "froze": after.frozen and not before.frozen,
        "thawed": before.frozen and not after.frozen,
        "out": after.went_out is not None,
        "over": after.turn is None,
    }
    return move | {key: value for key, value in seen.items() if value}


def _read_play(raw: Json) -> Play:
    return Play(
        to=moves.read_choice(raw, "to", TARGETS),
        rank=moves.read_choice(raw, "rank", (*RANKS, WILD_RANK)),
        cards=moves.read_cards(raw.get("cards")),
    )


def _newly_closed(was: Books, now: Books) -> list[Json]:
    return [
        {"rank": book.rank, "colour": book.colour}
        for place, book in enumerate(now)
        if book.closed and not (place < len(was) and was[place].closed)
    ]
