"""Judging a player's turns."""

from collections.abc import Sequence
from random import Random

from games.bots.bot import Knowledge
from games.castelino.bots import strong
from games.castelino.bots.opponents import read
from games.castelino.bots.outlook import Pairing
from games.castelino.coach import facts, playout
from games.castelino.coach.samples import Sketcher
from games.castelino.rules import checks
from games.castelino.rules.state import View, total
from games.coach.choice import Choice
from games.coach.comparison import Scales
from games.coach.judge import Finding, Moment
from games.rules.game import Json

SCALES = Scales(worth_saying=2, work=200_000)
OTHER_THROWS = 3  # Besides the hint's.
LAPS = 4  # Times round the table that a play-out takes, or a little more than most do.


def judge(moments: Sequence[Moment[View]]) -> list[Finding]:
    free = [it for it in moments if not checks.must_declare(it.view)]
    turns = [Turn(it.index, it.known, it.move) for it in free]
    return SCALES.weigh([it for it in turns if len(it.moves) > 1])


class Turn(Choice):
    def __init__(self, index: int, known: Knowledge[View], made: Json) -> None:
        view, reading = known.view, read(known.view, known.events)
        assert view.seat is not None
        self.index, self.view, self.seat = index, view, view.seat
        self.caught = strong.Stakes(known, reading).caught
        hint = strong.decide(known, Random(0)).move
        self.blameless = self._throw(made) == self._throw(hint)
        distinct: dict[playout.Throw | None, Json] = {}
        for move in (made, hint, *self._others()):
            distinct.setdefault(self._throw(move), move)
        self.moves, self.throws = list(distinct.values()), list(distinct)
        self.sketcher = Sketcher(view, known.events, reading)
        seats = len(view.hand_sizes)
        self.dealing, self.playing = 6 + 3 * seats, 4 + LAPS * min(seats, 4)

    def play_out(self, places: Sequence[int], rng: Random) -> list[float]:
        # Reading the others' turns supposes that they play well, which makes declaring look its
        # worst. Whoever declared gets the benefit of the doubt in half the deals.
        reading = self.throws[0] is not None or rng.random() < 0.5
        dealt, leads = self.sketcher.sketch(rng, reading=reading), []
        for place in places:
            sketch, declarer = dealt.copy(), self.view.seat
            if throw := self.throws[place]:
                sketch.throw(self.seat, *throw)
                declarer = playout.play_on(sketch, self.seat)
            leads.append(sketch.lead(self.seat, declarer))
        return leads

    def name(self, place: int) -> str:
        return facts.name(self.view, self.moves[place])

    def facts(self, good: int, bad: int) -> list[str]:
        return facts.favouring(self.view, self.caught, self.moves[good], self.moves[bad])

    def _throw(self, move: Json) -> playout.Throw | None:
        if move["type"] == "declare":
            return None
        kind = Pairing.of(self.view.options).kind(move["throw"][0])
        return kind, len(move["throw"]), move["take"] == "open"

    def _others(self) -> list[Json]:
        """The moves to compare: the highest throws, varied pick-ups, and a sensible declaration."""
        view = self.view
        turns = [
            {"seat": view.seat, "type": "turn", "throw": list(throw), "take": take}
            for throw, take in sorted(checks.legal_turns(view), key=lambda it: -total(it[0]))
        ]
        distinct = list({self._throw(move): move for move in turns}.values())
        taking = [it for it in distinct if it["take"] == "open"][:1]
        moves: list[Json] = [*taking, *(it for it in distinct if it["take"] == "stock")]
        may_declare = self.caught < strong.MOST_RISK and checks.why_not_declare(view) is None
        return [*[{"seat": view.seat, "type": "declare"}] * may_declare, *moves[:OTHER_THROWS]]
