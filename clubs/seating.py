"""Who sits with whom on a game night. Plain Python: people are ids, and chance is passed in.

The aims come in order, and a later one never costs an earlier: those who must be apart are, those
who stay at one table do, couples are together, bots are spread out, partners repeat least, and then
opponents do.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from clubs import sit_outs

BOT = 0  # Stands for any bot. No person has this id.

STEPS_A_SEAT = 200
MOST_STEPS = 8000  # The most annealing steps for each aim.
WARMTH = 0.3  # Starting temperature: at first, a swap that adds a repeat is taken 1 time in 28.
TRIES = 4
ROUNDS_COMPARED = 16
_OUTWEIGHS = 10**7

Pair = tuple[int, int]
Shape = Sequence[Sequence[int]]  # A table's seats, by side.


class Impossible(Exception):
    """No seating can separate everyone who must be apart. The error does not name them."""


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


@dataclass
class History:
    partners: Counter[Pair] = field(default_factory=Counter)
    opponents: Counter[Pair] = field(default_factory=Counter)
    sat_out: dict[int, list[int]] = field(default_factory=dict)  # By person: the games missed.

    def add_table(self, sides: Sequence[Sequence[int]]) -> None:
        seated = [(who, number) for number, side in enumerate(sides) for who in side]
        for (one, its), (other, theirs) in combinations(seated, 2):
            (self.partners if its == theirs else self.opponents)[pair(one, other)] += 1

    def add_sitter(self, person: int, when: int) -> None:
        self.sat_out.setdefault(person, []).append(when)


@dataclass(frozen=True)
class Seating:
    tables: list[list[int]]  # Who has each seat.
    sitting_out: list[int]


def sizes_with_bots(people: int, size: int) -> list[int]:
    return [size] * math.ceil(people / size)


def full_sizes(people: int, size: int, allowed: Collection[int]) -> list[int]:
    """As many tables of `size` as can be filled. Too few for one make a smaller table."""
    return [size] * (people // size) or mixed_sizes(people, size, allowed)


def mixed_sizes(people: int, size: int, allowed: Collection[int]) -> list[int]:
    """Tables that seat as many as the rules let, each as near to `size` as it can be."""
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    for seated in range(1, people + 1):
        ways = [
            (best[seated - it][0] + (it - size) ** 2, [*best[seated - it][1], it])
            for it in allowed
            if seated - it in best
        ]
        if ways:
            best[seated] = min(ways)
    return sorted(best[max(best)][1], reverse=True)


def table_numbers(count: int, stays: Collection[int]) -> list[int]:
    """The numbers of `count` tables. `stays` has a number for each person who stays at one.

    Those tables are used however few people come. They are first, as the first are the largest.
    """
    wanted = Counter(stays)
    numbers = sorted({*wanted, *range(1, count + 1)}, key=lambda it: (-wanted[it], it))
    return numbers[:count]


def arrange(
    people: Collection[int],
    shapes: Sequence[Shape],
    history: History,
    rng: Random,
    *,
    couples: Collection[Pair] = (),
    apart: Collection[Pair] = (),
    stays: Mapping[int, int] | None = None,
) -> Seating:
    """Seat the people. Bots fill spare seats, and surplus people sit out.

    `stays` gives, for each person who stays at one table, its index in `shapes`.
    """
    seats = sum(len(side) for shape in shapes for side in shape)
    for _ in range(TRIES):
        out = sit_outs.choose(people, len(people) - seats, history.sat_out, couples, rng)
        playing = sorted(set(people) - set(out))
        bye = sorted(people).index(out[0]) if len(out) == 1 else None
        room = _Room([*playing, *[BOT] * (seats - len(playing))], shapes, rng)
        if room.settle(history, couples, apart, stays or {}, bye):
            return Seating(room.tables(), out)
    raise Impossible


def round_robin(count: int) -> Iterator[list[Pair]]:
    """The circle method: rounds in which each of an even number meets each other once."""
    last = count - 1
    for turn in range(last):
        others = [((turn + it) % last, (turn - it) % last) for it in range(1, count // 2)]
        yield [(turn, last), *others]


def _likely_repeats(sides: list[Pair], opponents: dict[Pair, int]) -> int:
    """Estimate repeated opponents, by greedily matching each side with its least-met rival."""
    if not opponents:
        return 0
    left, repeats = sides[:], 0
    while len(left) > 1:
        side = left.pop()
        met = [sum(opponents.get(pair(a, b), 0) for a in side for b in other) for other in left]
        repeats += min(met)
        del left[met.index(min(met))]
    return repeats


class _Room:
    """A seating, as one flat list of seats improved by swaps. A player is an index into `who`."""

    def __init__(self, who: list[int], shapes: Sequence[Shape], rng: Random) -> None:
        self.who, self.rng = who, rng
        self.players = {person: player for player, person in enumerate(who) if person != BOT}
        self.spans: list[range] = []
        self.sides: list[list[int]] = []
        self.beside: list[list[int]] = [[] for _ in who]  # By seat: its partners' seats.
        self.across: list[list[int]] = [[] for _ in who]
        for shape in shapes:
            first = self.spans[-1].stop if self.spans else 0
            self.spans.append(range(first, first + sum(map(len, shape))))
            for side in ([first + it for it in positions] for positions in shape):
                self.sides.append(side)
                for seat in side:
                    self.beside[seat] = [it for it in side if it != seat]
                    self.across[seat] = [it for it in self.spans[-1] if it not in side]
        self.at = rng.sample(range(len(who)), len(who))  # The player in each seat.
        self.as_partners = [[0] * len(who) for _ in who]
        self.as_opponents = [[0] * len(who) for _ in who]
        self.in_seat = [
            [0] * len(who) for _ in who
        ]  # By player and seat: the cost of sitting there.
        self.in_pairs = all(len(side) == 2 for side in self.sides)
        self.partners_are_settled = False

    def tables(self) -> list[list[int]]:
        return [[self.who[self.at[seat]] for seat in span] for span in self.spans]

    def settle(
        self,
        history: History,
        couples: Collection[Pair],
        apart: Collection[Pair],
        stays: Mapping[int, int],
        bye: int | None,
    ) -> bool:
        """Optimise the seating. Return False if people who must be apart still share a table.

        If just one person sits out, `bye` is their index among all the people, in order.
        """
        kept, parted = self._among(couples), self._among(apart)
        bots = dict.fromkeys(combinations(range(len(self.players), len(self.who)), 2), 1)
        if self._pursue(parted, parted):
            return False
        homes = {self.players[it]: self.spans[at] for it, at in stays.items() if it in self.players}
        self._send_home(homes)
        together = dict.fromkeys(kept, -1)
        self._pursue(together, {} if any(self.beside) else together, uniting=list(kept))
        self._pursue(bots, bots)
        partners, opponents = self._counts(history.partners), self._counts(history.opponents)
        is_free = self.in_pairs and not (kept or parted or bots or homes)
        if is_free and (bye is None or not self._follow_odd_round_robin(partners, bye)):
            self._follow_round_robin(partners, opponents)
        self._pursue({it: count for it, count in partners.items() if it not in kept}, {})
        self._pursue({}, {it: count for it, count in opponents.items() if it not in kept})
        return True

    def _among(self, pairs: Collection[Pair]) -> dict[Pair, int]:
        players = self.players
        return {pair(players[a], players[b]): 1 for a, b in pairs if a in players and b in players}

    def _counts(self, met: Counter[Pair]) -> dict[Pair, int]:
        return {
            (a, b): count
            for (a, one), (b, other) in combinations(enumerate(self.who), 2)
            if one != BOT and (count := met.get(pair(one, other)))
        }

    def _follow_round_robin(self, partners: dict[Pair, int], opponents: dict[Pair, int]) -> None:
        """Choose partners from a round-robin schedule while the same people come.

        Choosing one game at a time, however well, can leave no way to pair everyone afresh.
        """
        rounds = []
        for pairs in round_robin(len(self.who)):
            counts = {partners.get(pair(*it), 0) for it in pairs}
            if len(counts) > 1:
                return
            rounds.append((counts.pop(), self.rng.random(), pairs))
        rounds.sort()
        due = [pairs for count, _, pairs in rounds[:ROUNDS_COMPARED] if count == rounds[0][0]]
        self._make_partners(min(due, key=lambda pairs: _likely_repeats(pairs, opponents)))

    def _follow_odd_round_robin(self, partners: dict[Pair, int], bye: int) -> bool:
        """With an odd number, who sits out decides the round. It is used if it repeats least."""
        count = len(self.who)
        _, *others = list(round_robin(count + 2))[bye]
        pairs = [pair(a - (a > bye), b - (b > bye)) for a, b in others]
        least = min(partners.get(it, 0) for it in combinations(range(count), 2))
        is_due = all(partners.get(it, 0) == least for it in pairs)
        if is_due:
            self._make_partners(pairs)
        return is_due

    def _make_partners(self, pairs: Sequence[Pair]) -> None:
        for side, (one, other) in zip(self.sides, pairs, strict=True):
            self.at[side[0]], self.at[side[1]] = one, other
        self.partners_are_settled = True

    def _send_home(self, homes: dict[int, range]) -> None:
        """Add the aim that each of these players has one of these seats."""
        if not homes:
            return
        self._outweigh_later_aims()
        for player, home in homes.items():
            self.in_seat[player] = [int(seat not in home) for seat in range(len(self.at))]
        any_move, players = self._moves(()), list(homes)

        def move() -> list[Pair]:
            player = self.rng.choice(players)
            homeward = [(self.at.index(player), self.rng.choice(homes[player]))]
            return homeward if self.rng.random() < 0.5 else any_move()

        self._anneal(sum(self.in_seat[it][seat] for seat, it in enumerate(self.at)), move)

    def _outweigh_later_aims(self) -> None:
        """Scale the costs so far, so that they outweigh any that are added."""
        for costs in (self.as_partners, self.as_opponents, self.in_seat):
            costs[:] = [[it * _OUTWEIGHS for it in row] for row in costs]

    def _pursue(
        self, partners: dict[Pair, int], opponents: dict[Pair, int], uniting: Sequence[Pair] = ()
    ) -> int:
        """Add an aim of lower priority, given as a cost for each pair.

        Return its cost once annealed.
        """
        if not (partners or opponents):
            return 0
        self._outweigh_later_aims()
        for costs, added in ((self.as_partners, partners), (self.as_opponents, opponents)):
            for (a, b), cost in added.items():
                costs[a][b] = costs[b][a] = costs[a][b] + cost

        def total() -> int:
            return sum(
                costs.get((player, self.at[other]), 0)
                for costs, others in ((partners, self.beside), (opponents, self.across))
                for seat, player in enumerate(self.at)
                for other in others[seat]
            )

        self._anneal(total() + len(uniting), self._moves(uniting))
        return total()

    def _anneal(self, excess: int, move: Callable[[], list[Pair]]) -> None:
        """Simulated annealing, until the newest aim costs nothing or the steps run out."""
        steps = min(STEPS_A_SEAT * len(self.at), MOST_STEPS)
        least, best = excess, self.at[:]
        for step in range(steps):
            if least % _OUTWEIGHS == 0:
                break
            swaps = move()
            change = sum([self._swap(*it) for it in swaps])
            if change <= 0 or change < WARMTH * (1 - step / steps) * self.rng.expovariate(1):
                excess += change
                if excess < least:
                    least, best = excess, self.at[:]
            else:
                for a, b in reversed(swaps):
                    self.at[a], self.at[b] = self.at[b], self.at[a]
        self.at = best

    def _moves(self, uniting: Sequence[Pair]) -> Callable[[], list[Pair]]:
        """A function that picks a swap: two players, or two pairs, to keep partners together."""
        chance, count = self.rng.random, len(self.at)
        near = [beside or across for beside, across in zip(self.beside, self.across, strict=True)]

        def move() -> list[Pair]:
            if uniting and chance() < 0.5:
                one, other = map(self.at.index, self.rng.sample(self.rng.choice(uniting), 2))
                return [(self.rng.choice(near[one]), other)]
            a, b = int(chance() * count), int(chance() * count)
            if not self.partners_are_settled and chance() < 0.6:
                return [(a, b)]
            with_a, with_b = near[a], near[b]
            others = with_a[int(chance() * len(with_a))], with_b[int(chance() * len(with_b))]
            return [(a, b), others]

        return move

    def _swap(self, a: int, b: int) -> int:
        """Make a swap, and return the change in cost."""
        before = self._cost(a) + self._cost(b)
        self.at[a], self.at[b] = self.at[b], self.at[a]
        return self._cost(a) + self._cost(b) - before

    def _cost(self, seat: int) -> int:
        at, cost = self.at, self.in_seat[self.at[seat]][seat]
        partners, opponents = self.as_partners[at[seat]], self.as_opponents[at[seat]]
        for other in self.beside[seat]:
            cost += partners[at[other]]
        for other in self.across[seat]:
            cost += opponents[at[other]]
        return cost
