"""A side's expected score in an unfinished `Sketch`: a weighted sum of its features."""

from operator import mul

from games.hand_and_foot.coach.sketch import Sketch
from games.hand_and_foot.coach.weights import STAGES, WEIGHTS
from games.hand_and_foot.rules.cards import WILD_RANK, WILDS
from games.hand_and_foot.rules.options import BOOK_SIZE


def lead(sketch: Sketch, seat: int) -> float:
    """The expected lead over the average of the other sides, when the round ends."""
    scores: list[float] = list(scores_now(sketch))
    if not sketch.over:
        weights = _BY_TURNS[turns_left(sketch)]
        for side in range(len(scores)):
            scores[side] += sum(map(mul, weights, features(sketch, side)))
    return ahead(scores, seat % len(scores))


def ahead(scores: list[float], side: int) -> float:
    return scores[side] - (sum(scores) - scores[side]) / (len(scores) - 1)


def scores_now(sketch: Sketch) -> list[int]:
    return [
        spread.score - sum([hand.cost(sketch.terms) for hand in sketch.team_of(side)])
        for side, spread in enumerate(sketch.spreads)
    ]


def turns_left(sketch: Sketch) -> int:
    return min(max(round(sketch.turns_left()), STAGES[0]), STAGES[-1])


def features(sketch: Sketch, side: int) -> list[float]:
    """In the order of `WEIGHTS`. Books count in hundreds of their bonus, and cards' costs too."""
    terms, spread = sketch.terms, sketch.spreads[side]
    options, worth = terms.options, terms.points
    clean, mixed, wild_book = [0.0] * BOOK_SIZE, [0.0] * BOOK_SIZE, 0.0
    for rank, size in spread.sizes.items():
        if rank == WILD_RANK:
            wild_book = options.wild_bonus / 100 * size / BOOK_SIZE
        elif rank in spread.wilds:
            mixed[size] += options.black_bonus / 100
        else:
            clean[size] += (options.red_bonus + options.sevens_bonus * (rank == "7")) / 100
    wilds = singles = pairs = ready = threes = three_points = feet = foot_wilds = foot_points = 0
    for hand in sketch.team_of(side):
        wilds += len(hand.wilds)
        for rank, count in hand.naturals.items():
            if count > 2 or rank in spread.sizes:
                ready += count
            elif count == 2:
                pairs += 1
            else:
                singles += 1
        for card in hand.threes:
            threes += 1
            three_points += worth[card]
        if hand.foot:
            feet += 1
            foot_wilds += sum(map(WILDS.__contains__, hand.foot))
            foot_points += sum(map(worth.__getitem__, hand.foot))
    return [
        *clean[3:],
        *mixed[3:],
        wild_book,
        len(spread.closed),
        wilds,
        singles,
        pairs,
        ready,
        threes,
        three_points / 100,
        feet,
        foot_wilds,
        foot_points / 100,
        not (spread.sizes or spread.closed),
        max(0, terms.reds - spread.reds),
        max(0, terms.blacks - spread.blacks),
    ]


def blend(turns: int) -> list[float]:
    """How much each of the `STAGES` counts, with so many turns left."""
    late = max(place for place, stage in enumerate(STAGES[:-1]) if stage <= turns)
    share = (turns - STAGES[late]) / (STAGES[late + 1] - STAGES[late])
    return [{late: 1 - share, late + 1: share}.get(place, 0) for place in range(len(STAGES))]


_BY_TURNS = {
    turns: [sum(map(mul, blend(turns), row)) for row in WEIGHTS.values()]
    for turns in range(STAGES[0], STAGES[-1] + 1)
}
