"""Whose turn it is to sit out a game. Plain Python: people are ids, and chance is passed in.

Everyone sits out once before anyone does twice. Within that, a couple sits out together, nobody
misses two games running, and other people sit out in new company.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

GAMES_AHEAD = 3  # The choice is among those who are due within so many games.
ORDERS_COMPARED = 60


def choose(
    people: Collection[int],
    count: int,
    sat_out: Mapping[int, Sequence[int]],
    couples: Collection[tuple[int, int]],
    rng: Random,
) -> list[int]:
    """The `count` people who sit out next. `sat_out` has the games that each person has missed."""
    if count <= 0:
        return []
    partner = {a: b for it in couples for a, b in (it, it[::-1]) if a in people and b in people}
    games: dict[int, set[int]] = defaultdict(set)
    for person in people:
        for game in sat_out.get(person, ()):
            games[game].add(person)
    in_order = [games[it] for it in sorted(games)]
    together = Counter(it for out in in_order for it in combinations(sorted(out), 2))
    just_out = in_order[-1] if in_order else set()

    def lots() -> dict[int, tuple[float, int]]:
        drawn = {it: rng.random() for it in sorted(people)}
        return {it: (drawn[min(it, partner.get(it, it))], it) for it in drawn}

    def splits(group: Sequence[int]) -> int:
        return sum(partner.get(it, it) not in group for it in group)

    def cost(order: list[int]) -> tuple[int, ...]:
        """Later games count too, or the last of a lap would be left with each other every time."""
        groups = [sorted(order[at : at + count]) for at in range(0, len(order), count)]
        pairs = [(a, b) for it in groups for a, b in combinations(it, 2) if partner.get(a) != b]
        return (
            splits(groups[0]),
            len(just_out.intersection(groups[0])),
            sum(map(splits, groups)),
            sum(together[it] for it in pairs),
            sum(map(queue.index, groups[0])),
        )

    # By how long ago, since counting turns would bench a newcomer game after game.
    lot, done = lots(), _done_this_lap(set(people), in_order)
    queue = sorted(people, key=lambda it: (list(sat_out.get(it, ()))[-1:], lot[it]))
    due = [it for it in queue if it not in done][: GAMES_AHEAD * count]
    next_lap = [it for it in queue if it in done][: GAMES_AHEAD * count] if len(due) < count else []
    orders = [due + next_lap]
    for _ in range(ORDERS_COMPARED):
        by_lot = lots().__getitem__
        orders.append(sorted(due, key=by_lot) + sorted(next_lap, key=by_lot))
    return sorted(min(orders, key=cost)[:count])


def _done_this_lap(people: set[int], games: Sequence[set[int]]) -> set[int]:
    """Who has sat out since the last time that all of these people had."""
    done: set[int] = set()
    for out in games:
        done = done & out if done | out == people else done | out
    return done
