"""How many taps a game of Hand and Foot takes, counted on the page's own previews.

One seat of a game between bots is played again by someone who reaches the same hand and books at
every step, in the fewest taps that their way of playing allows.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean

from games.bots.match import play_game
from games.catalogue import GAMES, SCREENS
from games.hand_and_foot.rules.books import Play, Plays, find
from games.hand_and_foot.rules.cards import RED_THREES, is_wild
from games.hand_and_foot.rules.moves import read_plays
from games.hand_and_foot.rules.state import State
from games.rules.cards import Card, Cards, without
from games.rules.game import IllegalMove, Json
from games.screens.choices import Choice, Preview

GAME, SCREEN = GAMES["hand-and-foot"], SCREENS["hand-and-foot"]
GAMES_PLAYED = 20
LEVELS = ["steady"] * 4
SEAT = 0
LONG_TURN = 11


@dataclass(frozen=True)
class Way:
    shortcuts: bool  # “Lay all that fit”, and a discard that the page has chosen.
    drags: bool


WAYS = {"plain": Way(False, False), "tapping": Way(True, False), "dragging": Way(True, True)}


@dataclass(frozen=True)
class Sitter:
    """A player part of the way through a move. Each step raises IllegalMove if it is refused."""

    way: Way
    state: State
    staged: object = None
    gestures: int = 0
    just_took: bool = False  # The page chooses no card straight after the pile is taken.

    def look(self, cards: Cards = ()) -> Preview:
        return SCREEN.preview(GAME.view(self.state, SEAT), Choice(cards, self.staged))

    def tap(self, target: str, cards: Cards = ()) -> "Sitter":
        """Chooses the cards, taps the target, and says yes to any question."""
        preview = self.look(cards)
        action = preview.targets.get(target)
        if action is None or action.refused:
            raise IllegalMove(action.refused if action else "There is no such control.")
        dragged = self.way.drags and action.takes_cards
        free = without(self.state.hands[SEAT], preview.held)
        offered = self.way.shortcuts and not self.just_took
        chosen = offered and cards and cards == self.look().suggested
        cost = (1 if chosen else _choosing(cards, free, dragged=dragged)) + bool(action.question)
        state = GAME.apply(self.state, action.move | {"seat": SEAT}) if action.move else self.state
        return Sitter(self.way, state, action.staged, self.gestures + cost)

    def play(self, plays: Plays) -> "Sitter":
        for play in plays:
            self = self.tap(self._book_for(play), play.cards)
        return self

    def commit(self) -> "Sitter":
        return self.tap("commit") if self.staged else self

    def _book_for(self, play: Play) -> str:
        if play.to == "new":
            return "new"
        place = find(GAME.view(self.state, SEAT).books, play.rank, closed=play.to == "closed")
        if place is not None:
            return f"book-{place}"
        targets = self.look(play.cards).targets
        return [it for it in targets if it.startswith("staged-") and targets[it].lit][-1]


def _group(card: Card) -> str:
    return "red three" if card in RED_THREES else card[0]


def _choosing(cards: Cards, free: Cards, *, dragged: bool) -> int:
    """With the tap on the target. A drag is the last tap on a card or an “All”, and that one."""
    held, wanted = Counter(map(_group, free)), Counter(map(_group, cards))
    adding = {it: 1 if count == held[it] else count for it, count in wanted.items()}
    fewest = {it: min(adding[it], 1 + held[it] - count) for it, count in wanted.items()}
    return sum(fewest.values()) + 1 - (dragged and any(adding[it] == fewest[it] for it in wanted))


def _routes(sitter: Sitter, move: Json) -> Iterator[Callable[[], Sitter]]:
    """Each way that a player might go about a move, to be tried."""
    plays = read_plays(move.get("plays", []))
    match move["type"]:
        case "draw":
            yield lambda: sitter.tap("stock")
        case "discard":
            yield lambda: sitter.tap("pile", (move["card"],))
        case "take_pile":
            yield lambda: sitter.tap("pile", plays[0].cards).play(plays[1:]).commit()
            yield lambda: sitter.tap("pile").play(plays).commit()
        case "lay":
            yield lambda: sitter.play(plays).commit()
            if sitter.way.shortcuts:
                rest = tuple([it for it in plays if it.to == "new" or any(map(is_wild, it.cards))])
                yield lambda: sitter.tap("lay-all").play(rest).commit()
                yield lambda: sitter.play(rest).commit().tap("lay-all")


def _outcome(state: State) -> object:
    """All that matters of a position: the suits and the order of a book's cards do not."""
    books = sorted((it.rank, len(it.cards), it.wilds) for it in state.sides[SEAT].books)
    return books, state.hands, state.pile, state.turn, state.drawn


def gestures_for(way: Way, state: State, move: Json, *, just_took: bool = False) -> int:
    wanted, costs = _outcome(GAME.apply(state, move)), []
    for route in _routes(Sitter(way, state, just_took=just_took), move):
        with suppress(IllegalMove):
            if _outcome((end := route()).state) == wanted:
                costs.append(end.gestures)
    return min(costs)


def _turn_cost(way: Way, turn: list[tuple[State, Json]]) -> int:
    took = turn[0][1]["type"] == "take_pile"
    return sum(gestures_for(way, *step, just_took=took and at == 1) for at, step in enumerate(turn))


def turns_of(seed: int) -> tuple[list[list[tuple[State, Json]]], int]:
    """The seat's turns, each as its moves and the positions they were made in; and the rounds."""
    options = GAME.load_options({})
    rounds = play_game(GAME, options, LEVELS, seed=seed).record["rounds"]
    turns: list[list[tuple[State, Json]]] = []
    for number, played in enumerate(rounds):
        seats = len(LEVELS)
        state = GAME.deal(
            options, seats=seats, number=number, starter=number % seats, seed=played["seed"]
        )
        for move in played["moves"]:
            if move["seat"] == SEAT:
                turns += [] if state.drawn else [[]]
                turns[-1].append((state, move))
            state = GAME.apply(state, move)
    return turns, len(rounds)


def count(games: int = GAMES_PLAYED) -> dict[str, float]:
    """For each way: gestures a game, with one to dismiss each result, and its long turns."""
    played, figures = [turns_of(seed) for seed in range(games)], {}
    for name, way in WAYS.items():
        costs = [_turn_cost(way, turn) for turns, _ in played for turn in turns]
        figures[f"{name}_a_game"] = (sum(costs) + sum(rounds for _, rounds in played)) / games
        figures[f"{name}_long_turns"] = round(mean(cost >= LONG_TURN for cost in costs), 3)
    for name in ("tapping", "dragging"):
        figures[f"{name}_saves"] = round(1 - figures[f"{name}_a_game"] / figures["plain_a_game"], 3)
    return figures
