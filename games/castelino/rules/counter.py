"""Counting a round that was played with real cards."""

from collections.abc import Iterator, Sequence

from games.castelino.rules.options import Options
from games.castelino.rules.scoring import showdown
from games.castelino.rules.state import HAND_SIZE, value
from games.rules.cards import DECK
from games.rules.counter import Box, Counted, Counter, Doubt, Ending, Line, Sitting, Way

VALUES = sorted(map(value, DECK))
LOWEST, HIGHEST = VALUES[0], sum(VALUES[-HAND_SIZE:])
HANDS = Way("hands", "Hand totals", [Box("hand", "Hand total", most=999, needed=True)])


class CastelinoCounter(Counter[Options]):
    ending = Ending("Who declared?", "Nobody declared", "declared")

    def ways(self, sitting: Sitting[Options]) -> Sequence[Way]:
        return [HANDS]

    def lines(self, sitting: Sitting[Options], counted: Counted) -> list[list[Line]]:
        hands = [side["hand"] for side in counted.sides]
        return [[line] for line in showdown(sitting.options, counted.ended_by, hands)]

    def doubts(self, sitting: Sitting[Options], counted: Counted) -> Iterator[Doubt]:
        hands = [side["hand"] for side in counted.sides]
        odd = [seat for seat, hand in enumerate(hands) if not LOWEST <= hand <= HIGHEST]
        for seat in odd:
            yield Doubt(f"A hand makes from {LOWEST} to {HIGHEST}, not {hands[seat]}.", seat)
        if not odd and not _fit_in_a_deck(sorted(hands)):
            yield Doubt("One deck does not have the cards to make all of these hands.")

    def total_doubts(
        self, sitting: Sitting[Options], totals: Sequence[int], rounds: int
    ) -> Iterator[Doubt]:
        most = rounds * max(HIGHEST, sitting.options.penalty)
        for seat, total in enumerate(totals):
            if not 0 <= total <= most:
                yield Doubt(f"A game makes from 0 to {most:,}, not {total:,}.", seat)


def _fit_in_a_deck(hands: list[int]) -> bool:
    """Whether one deck could give these sorted totals, at one card to a full hand each."""
    return all(
        sum(hands[:some]) >= sum(VALUES[:some])
        and sum(hands[-some:]) <= sum(VALUES[-some * HAND_SIZE :])
        for some in range(1, len(hands) + 1)
    )
