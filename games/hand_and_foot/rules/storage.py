"""A state as compact JSON, and back."""

from games.hand_and_foot.rules.books import Book, Play
from games.hand_and_foot.rules.options import Options
from games.hand_and_foot.rules.state import Side, State
from games.rules.cards import pack, unpack
from games.rules.game import Json


def dump(state: State) -> Json:
    """The state as JSON. Fields that only the club options use are left out while empty."""
    club = {
        "cut": list(state.cut) or None,
        "totals": list(state.totals) or None,
        "asker": state.asker,
        "answer": state.answer,
    }
    return {
        "number": state.number,
        "turn": state.turn,
        "hands": [pack(hand) for hand in state.hands],
        "feet": [pack(foot) for foot in state.feet],
        "books": [[book.rank + pack(book.cards) for book in side.books] for side in state.sides],
        "red_threes": [pack(side.red_threes) for side in state.sides],
        "stock": pack(state.stock),
        "pile": pack(state.pile),
        "rebuilds": state.rebuilds,
        "went_out": state.went_out,
        "drawn": state.drawn,
        "fresh": pack(state.fresh),
        "lays": [[[play.to, play.rank, pack(play.cards)] for play in lay] for lay in state.lays],
        "undos": state.undos,
        **{key: value for key, value in club.items() if value is not None},
    }


def load(options: Options, seed: str, data: Json) -> State:
    return State(
        options=options,
        seed=seed,
        number=data["number"],
        turn=data["turn"],
        hands=tuple(map(unpack, data["hands"])),
        feet=tuple(map(unpack, data["feet"])),
        sides=tuple(map(_load_side, data["books"], data["red_threes"])),
        stock=unpack(data["stock"]),
        pile=unpack(data["pile"]),
        rebuilds=data["rebuilds"],
        went_out=data["went_out"],
        drawn=data["drawn"],
        fresh=unpack(data["fresh"]),
        lays=tuple(
            tuple(Play(to, rank, unpack(cards)) for to, rank, cards in lay) for lay in data["lays"]
        ),
        undos=data["undos"],
        cut=tuple(data.get("cut", ())),
        totals=tuple(data.get("totals", ())),
        asker=data.get("asker"),
        answer=data.get("answer"),
    )


def _load_side(books: list[str], red_threes: str) -> Side:
    return Side(tuple(Book.of(book[0], unpack(book[1:])) for book in books), unpack(red_threes))
