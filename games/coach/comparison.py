"""Estimating what a choice cost, by playing each of its moves out from the same deals.

A quick estimate of every choice sets the order in which they are measured closely. Each close
measurement is independent of the others. Work is counted in turns played, not in time, so verdicts
are deterministic.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean

from games.coach.choice import Choice
from games.coach.judge import Finding
from games.coach.verdicts import Praise, Verdict
from games.rules.glossary import Phrase

# Shares of a review's budget of work.
GLANCING = 0.25  # A quick estimate of all the choices together.
PICKING = 0.04  # Finding the best alternative for one choice.
MEASURING = 0.06  # Comparing that alternative with the move made, on fresh deals.
PRAISING = 0.03  # Checking whether one choice deserves praise.

MOST_MEASURINGS = 4  # Repeats allowed for a cost that is close to `worth_saying`.
PRAISE_TRIES = 3
MOST_GLANCES = 30  # The most deals in the quick estimate of one choice.
PRAISEWORTHY = 0.5  # The least gain that is praised, as a share of `worth_saying`.
SURE = 2  # A gain must be this many times its standard error.
MOST_FACTS = 2


@dataclass(frozen=True)
class Scales:
    worth_saying: int  # The least cost, in points, of a mistake that the coach mentions.
    work: int  # How many turns a review may play out.

    def weigh(self, choices: Sequence[Choice]) -> list[Finding]:
        """One finding for each choice."""
        suspects = {it: places for it in choices if (places := _might_beat(it))}
        sound = {it: places for it in choices if it.blameless and (places := _might_lose(it))}
        share = GLANCING * self.work / max(1, len(suspects) + len(sound) / 4)
        found: dict[Choice, Finding] = {}
        losses = {it: _glance(it, places, share) for it, places in suspects.items()}
        spent = GLANCING + PRAISE_TRIES * PRAISING
        for choice in sorted(suspects, key=lambda it: -losses[it]):
            if spent + PICKING + MOST_MEASURINGS * MEASURING > 1:
                break
            spent += PICKING
            if place := self._pick(choice, suspects[choice]):
                gains, times = self._measure(choice, place)
                spent += times * MEASURING
                found[choice] = self._blame(choice, place, gains)
        margins = {it: _glance(it, places, share / 4) for it, places in sound.items()}
        for choice in sorted(sound, key=margins.__getitem__)[:PRAISE_TRIES]:
            found[choice] = self._praise(choice, sound[choice])
        return [found.get(it) for it in choices]

    def _bar(self, choice: Choice) -> int:
        return 1 if choice.slip else self.worth_saying

    def _pick(self, choice: Choice, places: list[int]) -> int | None:
        gains = _gains(choice, places, _deals(choice, places, PICKING * self.work), "pick")
        best = max(places, key=lambda it: fmean(gains[it]))
        return best if fmean(gains[best]) + SURE * _error(gains[best]) > self._bar(choice) else None

    def _measure(self, choice: Choice, place: int) -> tuple[list[float], int]:
        """The gains, and how many measurings it took to tell whether they are worth saying."""
        deals, gains = _deals(choice, [place], MEASURING * self.work), []
        for times in range(1, MOST_MEASURINGS + 1):
            gains += _gains(choice, [place], deals, f"measure {times}")[place]
            if abs(fmean(gains) - self._bar(choice)) >= SURE * _error(gains):
                break
        return gains, times

    def _blame(self, choice: Choice, place: int, gains: list[float]) -> Verdict | None:
        if fmean(gains) < max(self._bar(choice), SURE * _error(gains)):
            return None
        why = _why(f"It was better to {choice.name(place)}.", choice.facts(place, 0))
        return Verdict(choice.index, choice.moves[0], choice.moves[place], round(fmean(gains)), why)

    def _praise(self, choice: Choice, places: list[int]) -> Praise | None:
        """Praise a move against the best clearly worse alternative, if none is clearly better."""
        gains = _gains(choice, places, _deals(choice, places, PRAISING * self.work), "praise")
        means, least = {it: fmean(gains[it]) for it in places}, PRAISEWORTHY * self.worth_saying
        worse = [it for it in places if -means[it] >= max(1, least, SURE * _error(gains[it]))]
        if not worse or max(means.values()) >= least:
            return None
        place = max(worse, key=means.__getitem__)
        gain = -means[place]
        opening = f"You were right to {choice.name(0)}, rather than {choice.name(place)}."
        why = _why(opening, choice.facts(0, place))
        return Praise(choice.index, choice.moves[0], choice.moves[place], round(gain), why)


def _might_beat(choice: Choice) -> list[int]:
    """Whether an alternative is worth testing: only if the coach has a fact to explain it with."""
    others = () if choice.blameless else range(1, len(choice.moves))
    return [place for place in others if choice.facts(place, 0)]


def _might_lose(choice: Choice) -> list[int]:
    return [place for place in range(1, len(choice.moves)) if choice.facts(0, place)]


def _why(opening: str, facts: list[str]) -> Phrase:
    return Phrase(" ".join([opening, *facts[:MOST_FACTS]]))


def _glance(choice: Choice, places: list[int], work: float) -> float:
    deals = min(MOST_GLANCES, _deals(choice, places, work))
    return max(map(fmean, _gains(choice, places, deals, "glance").values()))


def _deals(choice: Choice, places: list[int], work: float) -> int:
    return max(1, int(work / (choice.dealing + choice.playing * (1 + len(places)))))


def _gains(choice: Choice, places: list[int], deals: int, purpose: str) -> dict[int, list[float]]:
    """For each of these moves, what it gains on the one that was made, in each deal."""
    rng = Random(f"{purpose}:{choice.index}")
    rows = [choice.play_out([0, *places], rng) for _ in range(deals)]
    return {place: [row[at] - row[0] for row in rows] for at, place in enumerate(places, start=1)}


def _error(gains: Sequence[float]) -> float:
    mean = fmean(gains)
    return sqrt(fmean([(it - mean) ** 2 for it in gains]) / max(1, len(gains) - 1))
