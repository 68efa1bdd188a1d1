"""The candidate moves at one decision, each with the rest of the turn that follows it."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from random import Random

from games.bots.bot import Knowledge
from games.hand_and_foot.bots import BOTS
from games.hand_and_foot.bots.strong import lay_downs
from games.hand_and_foot.rules import advice, checks, pile
from games.hand_and_foot.rules.books import Books, Plays, find
from games.hand_and_foot.rules.cards import is_three, is_wild, points
from games.hand_and_foot.rules.moves import read_plays
from games.hand_and_foot.rules.state import Side
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card, Cards, without
from games.rules.game import Json
from games.rules.moves import with_item

MOST_LINES = 5
SPARE_NATURALS = 2  # How many are tried as the discard, besides the bots' own.
WAYS_TO_TAKE = 2


@dataclass(frozen=True)
class Line:
    """A move, and the strong bot's way on from it, up to the discard or the next new cards."""

    move: Json
    books: Books
    hand: Cards  # After the discard, and without any new cards.
    discard: Card | None = None

    @property
    def kind(self) -> str:
        return str(self.move["type"])

    @property
    def empties(self) -> bool:
        return not self.hand and self.kind != "take_pile"

    @property
    def outcome(self) -> Hashable:
        """A key that is equal for lines that differ only in suits, or in the order of plays."""
        books = sorted((book.rank, len(book.cards), book.wilds) for book in self.books)
        hand = sorted(map(_face, self.hand))
        return self.kind == "take_pile", *books, *hand, self.discard and (_face(self.discard),)


def lines(known: Knowledge[View], made: Json) -> tuple[list[Line], bool]:
    """The line of the move that was made, then the others; and whether it is the hint's."""
    mine, hint = follow(known, made), follow(known, _bot("strong", known))
    found = {mine.outcome: mine}
    found.setdefault(hint.outcome, hint)
    tried = [made, hint.move]
    for move in _others(known, made):
        if len(found) < MOST_LINES and move not in tried:
            tried.append(move)
            line = follow(known, move)
            found.setdefault(line.outcome, line)
    return list(found.values()), mine.outcome == hint.outcome


def _face(card: Card) -> str:
    return "red three" if card in ("3H", "3D") else card[0]


def _bot(level: str, known: Knowledge[View]) -> Json:
    return BOTS.levels[level](known, Random(0)).move


def follow(known: Knowledge[View], first: Json) -> Line:
    view, move = known.view, first
    if not view.drawn:
        if move["type"] == "draw":
            return Line(first, view.books, view.hand)
        staged = checks.check_whole(view, read_plays(move["plays"]), taking=True)
        return Line(first, staged.books, staged.hand)
    while move["type"] != "discard":
        view = replace(view, answer=True) if move["type"] == "ask" else _after_laying(view, move)
        if not view.hand:
            return Line(first, view.books, ())
        move = _bot("strong", replace(known, view=view))
    return Line(first, view.books, without(view.hand, [move["card"]]), move["card"])


def _after_laying(view: View, move: Json) -> View:
    assert view.seat is not None
    staged, side = checks.check_whole(view, read_plays(move["plays"])), view.side_of(view.seat)
    return replace(
        view,
        hand=staged.hand,
        hand_sizes=with_item(view.hand_sizes, view.seat, len(staged.hand)),
        sides=with_item(view.sides, side, Side(staged.books, view.sides[side].red_threes)),
    )


def _others(known: Knowledge[View], made: Json) -> Iterator[Json]:
    view = known.view
    if not view.drawn:
        yield {"seat": view.seat, "type": "draw"}
        yield from (_playing(view, "take_pile", plays) for plays in _takings(view))
        return
    steady = _bot("steady", known)
    # A lay-down is weighed as a lay-down. The discard that follows it is a decision of its own.
    if made["type"] == "discard" or steady["type"] != "discard":
        yield steady
    if made["type"] == "lay":
        plays = read_plays(made["plays"])
        clean = tuple([play for play in plays if not any(map(is_wild, play.cards))])
        if clean and advice.why_not_lay(view, clean) is None:
            yield _playing(view, "lay", clean)
    if plays := lay_downs.lay_down(view, known.totals, last_chance=True):
        yield _playing(view, "lay", plays)
    if made["type"] == "discard":
        yield from ({"seat": view.seat, "type": "discard", "card": it} for it in _spares(view))


def _playing(view: View, kind: str, plays: Plays) -> Json:
    return {"seat": view.seat, "type": kind, "plays": [play.as_json() for play in plays]}


def _takings(view: View) -> list[Plays]:
    if not (any_way := pile.taking(view).plays) or view.top is None:
        return []
    ways: list[Plays] = [(play,) for play in pile.openings(view, view.top)]
    legal = [way for way in ways if advice.why_not_lay(view, way, taking=True) is None]
    by_book = {way[0].rank: way for way in reversed(legal)}
    return [way for way in legal if way in by_book.values()][:WAYS_TO_TAKE] or [any_way]


def _spares(view: View) -> list[Card]:
    """Candidate discards: the costliest three, and the naturals that the hand would miss least."""
    assert view.seat is not None
    cards, held = checks.discardable(view), Counter(card[0] for card in view.hand)
    theirs = view.sides[view.side_of(view.seat + 1)].books

    def use(card: Card) -> tuple[bool, int, bool]:
        mine, next_players = (find(it, card[0], closed=False) for it in (view.books, theirs))
        return mine is not None, held[card[0]], next_players is not None

    threes = sorted(filter(is_three, cards), key=lambda card: -points(view.options, card))
    naturals = {card[0]: card for card in cards if not is_three(card) and not is_wild(card)}
    return threes[:1] + sorted(naturals.values(), key=use)[:SPARE_NATURALS]
