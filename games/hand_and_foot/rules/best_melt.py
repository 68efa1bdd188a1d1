"""The most that a hand can lay in a first lay-down, for each number of wilds that it spends."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from games.hand_and_foot.rules.books import SMALLEST_BOOK, Play, Plays, most_wilds
from games.hand_and_foot.rules.cards import (
    NATURAL_RANKS,
    WILD_RANK,
    by_rank,
    is_wild,
    points,
    total,
)
from games.hand_and_foot.rules.options import BOOK_SIZE, Options
from games.rules.cards import Card, Cards, without

Shares = tuple[tuple[str, int], ...]  # The ranks laid, and the wilds that each is given.
Split = tuple[tuple[int, int], ...]  # The naturals and the wilds of each book of one rank.


def best_melts(options: Options, hand: Cards, top: Card | None = None) -> list[tuple[int, Plays]]:
    """Points and plays, the fewest wilds first. With `top`, they are plays that take the pile."""
    groups = by_rank(hand)
    wilds = sorted(groups.pop(WILD_RANK, []), key=lambda card: -points(options, card))
    if top:
        (wilds if is_wild(top) else groups.setdefault(top[0], [])).insert(0, top)
    return [
        (worth + total(options, wilds[:spent]), _plays(options, groups, wilds, shares, top))
        for spent, (worth, shares) in sorted(_share_out(options, groups, len(wilds), top).items())
        if shares and (spent or not (top and is_wild(top)))
    ]


def _share_out(
    options: Options, groups: dict[str, list[Card]], wilds: int, top: Card | None
) -> dict[int, tuple[int, Shares]]:
    """For each number of wilds spent, the most points that the naturals can add, and how."""
    best: dict[int, tuple[int, Shares]] = {0: (0, ())}
    for rank in (*NATURAL_RANKS, WILD_RANK):
        naturals = groups.get(rank, [])
        before, best = best, {} if top and top[0] == rank else dict(best)
        for share, laid in _shares(options, rank, len(naturals), wilds):
            worth = total(options, naturals[:laid])
            for spent, (so_far, shares) in before.items():
                now = spent + share
                if now <= wilds and (now not in best or so_far + worth > best[now][0]):
                    best[now] = (so_far + worth, (*shares, (rank, share)))
    return best


def _shares(options: Options, rank: str, naturals: int, wilds: int) -> Iterator[tuple[int, int]]:
    """Each number of wilds that a rank can be given, and how many of its naturals go with them."""
    if rank == WILD_RANK:
        counts = range(1, wilds + 1) if options.wild_books else ()
        yield from ((it, 0) for it in counts if not 0 < it % BOOK_SIZE < SMALLEST_BOOK)
    elif naturals >= 2:
        for share in range(min(wilds, naturals) + 1):
            if split := _split(options, naturals, share):
                yield share, _naturals_in(split)


@lru_cache(4096)
def _split(options: Options, naturals: int, wilds: int) -> Split:
    """The books that hold all these wilds and the most of these naturals, if any can.

    Each but the last is closed. The first has a wild if any does, as the pile's top card may need.
    """
    ways: list[Split] = []
    laid = naturals if options.save_cards else min(naturals, BOOK_SIZE - wilds)
    if laid + wilds >= SMALLEST_BOOK and wilds <= most_wilds(options, laid):
        ways.append(((laid, wilds),))
    for first in range(min(wilds, options.max_wilds), -1, -1) if options.second_books else ():
        left = naturals - (BOOK_SIZE - first)
        if left > 0 and (rest := _split(options, left, wilds - first)):
            ways.append(((BOOK_SIZE - first, first), *rest))
    return max(ways, key=_naturals_in, default=())


def _naturals_in(split: Split) -> int:
    return sum(naturals for naturals, _ in split)


def _plays(
    options: Options,
    groups: dict[str, list[Card]],
    wilds: list[Card],
    shares: Shares,
    top: Card | None,
) -> Plays:
    plays: list[Play] = []
    for rank, share in shares:
        plays += _books(options, rank, groups.get(rank, []), wilds[:share])
        wilds = wilds[share:]
    if top is None:
        return tuple(plays)
    first = plays.pop(next(place for place, play in enumerate(plays) if top in play.cards))
    return (Play("new", first.rank, without(first.cards, (top,))), *plays)


def _books(options: Options, rank: str, naturals: list[Card], wilds: list[Card]) -> Iterator[Play]:
    if rank == WILD_RANK:
        split: Split = ((0, BOOK_SIZE),) * ceil(len(wilds) / BOOK_SIZE)
    else:
        split = _split(options, len(naturals), len(wilds))
    for own, wild in split:
        yield Play("new", rank, (*naturals[:own], *wilds[:wild]))
        naturals, wilds = naturals[own:], wilds[wild:]
