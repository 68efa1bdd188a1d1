"""Counting a round that was played with real cards."""

from collections.abc import Iterator, Sequence

from games.hand_and_foot.rules import boxes, score_checks, scoring
from games.hand_and_foot.rules.options import Options, in_round, melt
from games.rules.counter import (
    JUST_THE_SCORE,
    Counted,
    Counter,
    Doubt,
    Ending,
    Line,
    Reminder,
    Sitting,
    Way,
)


class HandAndFootCounter(Counter[Options]):
    ending = Ending("Who went out?", "Nobody went out", "went out")

    def ways(self, sitting: Sitting[Options]) -> Sequence[Way]:
        return boxes.ways(sitting)

    def lines(self, sitting: Sitting[Options], counted: Counted) -> list[list[Line]]:
        if counted.way == JUST_THE_SCORE.key:
            return super().lines(sitting, counted)
        return [
            scoring.lines(sitting.options, laid, end, sitting.glossary)
            for laid, end in _sides(sitting, counted)
        ]

    def doubts(self, sitting: Sitting[Options], counted: Counted) -> Iterator[Doubt]:
        if counted.way == JUST_THE_SCORE.key:
            return score_checks.of_scores(sitting, [side["score"] for side in counted.sides])
        return score_checks.of_counts(sitting, counted, _sides(sitting, counted))

    def total_doubts(
        self, sitting: Sitting[Options], totals: Sequence[int], rounds: int
    ) -> Iterator[Doubt]:
        return score_checks.of_scores(sitting, totals, rounds)

    def reminders(self, sitting: Sitting[Options]) -> Iterator[Reminder]:
        options, number, label = sitting.options, sitting.number, sitting.glossary["Melt"]
        if options.melt_steps and sitting.totals is None:
            later = zip(options.melts[1:], options.melt_steps, strict=True)
            steps = "".join(f"; {needed} from {step:,}" for needed, step in later)
            yield Reminder(label, [f"{options.melts[0]}{steps}"])
        else:
            melts = [str(melt(options, number, total)) for total in sitting.totals or [0]]
            yield Reminder(label, melts if len(set(melts)) > 1 else melts[:1])
        if not isinstance(options.draw, int):
            yield Reminder("Draw", [str(in_round(options.draw, number))])
        if books := score_checks.needed_to_go_out(sitting):
            yield Reminder("To go out", [books])


def _sides(sitting: Sitting[Options], counted: Counted) -> score_checks.Sides:
    return [
        (
            boxes.on_table(sitting.options, side),
            boxes.at_end(sitting.options, side, went_out=counted.ended_by in seats),
        )
        for side, seats in zip(counted.sides, sitting.sides, strict=True)
    ]
