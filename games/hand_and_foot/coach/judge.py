"""Judging a player's turns."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from games.bots.bot import Knowledge
from games.coach.choice import Choice
from games.coach.comparison import Scales
from games.coach.judge import Finding, Moment
from games.hand_and_foot.bots.strong import estimates
from games.hand_and_foot.coach import facts, move_names, playout, prospects
from games.hand_and_foot.coach.lines import Line, lines
from games.hand_and_foot.coach.samples import Sketcher
from games.hand_and_foot.coach.sketch import Hand, Sketch, Spread
from games.hand_and_foot.rules.cards import is_three, is_wild
from games.hand_and_foot.rules.state import Side
from games.hand_and_foot.rules.view import View

SCALES = Scales(worth_saying=35, work=50_000)
MOST_MOMENTS = 300  # The most decisions judged. A long round has about 80 for one player.
TURNS_AHEAD = 9  # Rounded up to whole laps of the table.
JUDGED = ("draw", "take_pile", "lay", "discard")


def judge(moments: Sequence[Moment[View]]) -> list[Finding]:
    choices, standing = [], _standing(moments)[:MOST_MOMENTS]
    for place, moment in enumerate(standing):
        known = moment.known
        (made, *others), hinted = lines(known, moment.move)
        # Points are no guide where going out settles the game.
        others = [it for it in others if _wins_the_game(known, it) is not False]
        if others:
            saw_further = not made.empties and _lays_down_to_nothing(standing[place:])
            blameless = hinted or saw_further or bool(_wins_the_game(known, made))
            choices.append(Turn(moment.index, known, [made, *others], blameless=blameless))
    return SCALES.weigh(choices)


def _standing(moments: Sequence[Moment[View]]) -> list[Moment[View]]:
    """The decisions to judge, leaving out any lay-down that was undone."""
    standing: list[Moment[View]] = []
    for moment in moments:
        if moment.move["type"] in JUDGED:
            standing.append(moment)
        elif moment.move["type"] == "undo" and standing and standing[-1].move["type"] == "lay":
            standing.pop()
    return standing


def _lays_down_to_nothing(moments: Sequence[Moment[View]]) -> bool:
    """Whether the first of these began a run of lay-downs that emptied the hand in that turn."""
    for moment in moments:
        move, held = moment.move, len(moment.view.hand)
        if move["type"] != "lay":
            return move["type"] == "discard" and held == 1
        if sum(len(play["cards"]) for play in move["plays"]) == held:
            return True
    return False


def _wins_the_game(known: Knowledge[View], line: Line) -> bool | None:
    """Whether the line wins the game. None unless it goes out and that ends the game."""
    if not (line.empties and known.view.in_foot):
        return None
    lead = estimates.final_lead(known.view, line.books, known.totals)
    return None if lead is None else lead >= 0


def _is_a_slip(view: View, line: Line) -> bool:
    """Discarding a wild while holding anything else, or a natural while holding a three."""
    card: str = line.move.get("card", "")
    if is_wild(card):
        return not all(map(is_wild, view.hand))
    return bool(card) and not is_three(card) and any(map(is_three, view.hand))


class Turn(Choice):
    def __init__(
        self, index: int, known: Knowledge[View], options: list[Line], *, blameless: bool
    ) -> None:
        assert known.view.seat is not None
        self.index, self.blameless, self.lines = index, blameless, options
        self.view, self.seat = known.view, known.view.seat
        self.slip = _is_a_slip(self.view, options[0])
        self.moves = [line.move for line in options]
        self.sketcher = Sketcher(known.view, known.events)
        seats = len(self.view.hand_sizes)
        self.ahead = seats * -(-TURNS_AHEAD // seats)
        self.dealing, self.playing = 3 * seats, self.ahead + seats

    def play_out(self, places: Sequence[int], rng: Random) -> list[float]:
        dealt, leads = self.sketcher.sketch(rng), []
        for place in places:
            sketch = dealt.copy()
            self._end_the_turn(sketch, place)
            playout.play_on(sketch, self.seat, self.ahead)
            leads.append(prospects.lead(sketch, self.seat))
        return leads

    def name(self, place: int) -> str:
        return move_names.name(self.view, self.lines[place])

    def facts(self, good: int, bad: int) -> list[str]:
        seen = self.sketcher.dealer.known
        return facts.favouring(self.view, seen, self.lines[good], self.lines[bad])

    @cached_property
    def _starts(self) -> list[tuple[Hand, Spread]]:
        view = self.view
        threes = view.sides[view.side_of(self.seat)].red_threes
        return [
            (
                Hand.of((*line.hand, line.discard) if line.discard else line.hand, ()),
                Spread.of(view.options, Side(line.books, threes)),
            )
            for line in self.lines
        ]

    def _end_the_turn(self, sketch: Sketch, place: int) -> None:
        seat, line, (hand, spread) = self.seat, self.lines[place], self._starts[place]
        hand = hand.copy()
        hand.foot = sketch.hands[seat].foot
        sketch.hands[seat], sketch.spreads[self.view.side_of(seat)] = hand, spread.copy()
        if line.discard:
            return sketch.discard(seat, line.discard)
        if line.kind == "draw":
            sketch.draw(seat)
        elif line.kind == "take_pile":
            sketch.take_pile(seat)
        playout.finish_turn(sketch, seat)
