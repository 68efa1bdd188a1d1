"""The most that a hand can lay in a first lay-down, for each number of wilds that it spends."""

from collections.abc import Iterator, Sequence

from games.rules.cards import Card, Cards, without
from games.rules.hand_and_foot.books import SMALLEST_BOOK, Play, Plays, most_wilds
from games.rules.hand_and_foot.cards import (
    NATURAL_RANKS,
    WILD_RANK,
    by_rank,
    is_wild,
    points,
    total,
)
from games.rules.hand_and_foot.options import BOOK_SIZE, Options

Shares = tuple[tuple[str, int], ...]  # The ranks laid, and the wilds that each is given.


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
    """For each number of wilds spent, the best that the naturals can add, and how."""
    best: dict[int, tuple[int, Shares]] = {0: (0, ())}
    for rank in (*NATURAL_RANKS, WILD_RANK):
        naturals = groups.get(rank, [])
        worth = total(options, naturals)
        before, best = best, {} if top and top[0] == rank else dict(best)
        for share in _wilds_taken(options, rank, len(naturals), wilds):
            for spent, (so_far, shares) in before.items():
                now = spent + share
                if now <= wilds and (now not in best or so_far + worth > best[now][0]):
                    best[now] = (so_far + worth, (*shares, (rank, share)))
    return best


def _wilds_taken(options: Options, rank: str, naturals: int, wilds: int) -> Sequence[int]:
    """Each number of wilds with which all the naturals of a rank can be laid."""
    if rank == WILD_RANK:
        counts = range(1, wilds + 1) if options.wild_books else ()
        return [count for count in counts if not 0 < count % BOOK_SIZE < SMALLEST_BOOK]
    return range(max(0, SMALLEST_BOOK - naturals), _room(options, naturals) + 1)


def _room(options: Options, naturals: int) -> int:
    """The most wilds that these naturals can carry, closing one book to start the next."""
    to_close = BOOK_SIZE - options.max_wilds
    if naturals >= to_close:
        return options.max_wilds + _room(options, naturals - to_close)
    return most_wilds(options, naturals) if naturals >= 2 else 0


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
    most = BOOK_SIZE if rank == WILD_RANK else options.max_wilds
    while len(wilds) > most:
        yield Play("new", rank, (*naturals[: BOOK_SIZE - most], *wilds[:most]))
        naturals, wilds = naturals[BOOK_SIZE - most :], wilds[most:]
    yield Play("new", rank, (*naturals, *wilds))
