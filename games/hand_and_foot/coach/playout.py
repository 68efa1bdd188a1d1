"""Simulated turns on a `Sketch`, played much as the strong bot plays."""

from games.hand_and_foot.bots.strong import worth
from games.hand_and_foot.coach import playout_lays
from games.hand_and_foot.coach.sketch import Hand, Sketch, Spread
from games.hand_and_foot.rules.cards import RED_THREES, WILD_RANK, WILDS
from games.rules.cards import Card

LATE_TURNS = 7
SPENDING_A_WILD = 60
SPOILING_A_CLEAN_BOOK = 5  # Times the square of its length.
KEEPING_A_PARTNER = 40
KEEPING_A_PLAYABLE_CARD = 200
FEEDING = 8  # The cost for each card of a pile that the next player's book could take.


def play_on(sketch: Sketch, seat: int, turns: int) -> None:
    """Play a number of turns after `seat`'s, or to the end of the round."""
    for _ in range(turns):
        if sketch.over:
            return
        seat = (seat + 1) % len(sketch.hands)
        sketch.turns += 1
        if not _takes_the_pile(sketch, seat):
            sketch.draw(seat)
        finish_turn(sketch, seat)


def finish_turn(sketch: Sketch, seat: int) -> None:
    """All that follows the draw."""
    while not sketch.over:
        if sketch.hands[seat].size:
            playout_lays.lay(sketch, seat)
        if sketch.hands[seat].size:
            return sketch.discard(seat, _least_use(sketch, seat))
        sketch.run_out(seat)


def _takes_the_pile(sketch: Sketch, seat: int) -> bool:
    terms, pile = sketch.terms, sketch.pile
    if len(pile) < terms.pile_min or (top := pile[-1])[0] == "3":
        return False
    options, hand, spread = terms.options, sketch.hands[seat], sketch.spread_of(seat)
    frozen = options.wild_freezes and not WILDS.isdisjoint(pile)
    if top in WILDS:
        blocked = frozen or options.wild_blocks or options.pile_needs_pair
        way = None if blocked else _with_a_wild(sketch, hand, spread)
    else:
        way = _with_a_natural(sketch, hand, spread, top[0], frozen=frozen)
    if way is None:
        return False
    rank, naturals, wilds, price = way
    under = sketch.under_top()
    if not hand.foot and hand.size + 1 + len(under) - naturals - wilds < 2:
        return False
    if _gain(sketch, seat, under, top) - price <= worth.A_DRAW * terms.draw / 2:
        return False
    if spread.sizes or spread.closed:
        hand.add([top])
        spread.lay(terms, hand, rank, naturals, wilds)
    elif options.pile_needs_melt or not _melts_with(sketch, seat, top):
        return False
    sketch.take_pile(seat)
    return True


Way = tuple[str, int, int, int]  # A book, the naturals and wilds that go on it, and their price.


def _with_a_natural(
    sketch: Sketch, hand: Hand, spread: Spread, rank: str, *, frozen: bool
) -> Way | None:
    options, held = sketch.terms.options, hand.naturals.get(rank, 0)
    needs_pair = frozen or options.pile_needs_pair
    if rank in spread.sizes and not needs_pair:
        return rank, 1, 0, 0
    if not held or not (rank in spread.sizes or spread.may_start(sketch.terms, rank)):
        return None
    if held >= 2:
        return rank, 3, 0, 0
    wild_serves = not needs_pair or (options.pair_may_be_wild and not frozen)
    if hand.wilds and wild_serves and rank not in spread.sizes:
        return rank, 2, 1, SPENDING_A_WILD
    return None


def _with_a_wild(sketch: Sketch, hand: Hand, spread: Spread) -> Way | None:
    terms = sketch.terms
    ways: list[Way] = [
        (rank, 0, 1, 0 if rank in spread.wilds else SPOILING_A_CLEAN_BOOK * size**2)
        for rank, size in spread.sizes.items()
        if rank == WILD_RANK or spread.wild_room(terms, rank) > 0
    ]
    ways += [
        (rank, 2, 1, 1)
        for rank, count in hand.naturals.items()
        if count >= 2 and spread.may_start(terms, rank)
    ]
    return min(ways, key=lambda way: way[3], default=None)


def _melts_with(sketch: Sketch, seat: int, top: Card) -> bool:
    hand = sketch.hands[seat].copy()
    hand.add([top])
    melted = playout_lays.melt(sketch.terms, hand, sketch.terms.melts[seat % len(sketch.spreads)])
    if melted is None:
        return False
    left, spread = melted
    if top not in WILDS and (count := left.naturals.get(top[0], 0)) == hand.naturals[top[0]]:
        if not left.wilds:
            return False
        spread.lay(sketch.terms, left, top[0], count, 1)
    playout_lays.adopt_melt(sketch, seat, left, spread)
    return True


def _gain(sketch: Sketch, seat: int, under: list[Card], top: Card) -> float:
    terms, held, sizes = sketch.terms, sketch.hands[seat].naturals, sketch.spread_of(seat).sizes
    gain, threes, seen = 0.0, 0, {top[0]}
    for card in (top, *under):
        rank = card[0]
        if rank == "3":
            if card in RED_THREES and terms.options.red_three_bonus:
                gain += terms.options.red_three_bonus
            else:
                threes += terms.points[card]
        elif card in WILDS:
            gain += worth.A_WILD
        elif rank in sizes or rank == top[0]:
            gain += worth.ON_A_BOOK + worth.NEARER_CLOSING * (sizes.get(rank, 3) - 3)
        elif rank in held:
            gain += worth.IN_A_PAIR
        else:
            gain += 2 * worth.IN_A_PAIR - worth.A_SINGLE if rank in seen else worth.A_SINGLE
            seen.add(rank)
    if threes:
        late = sketch.turns_left(seat) < LATE_TURNS
        gain -= threes * (worth.STUCK_WITH_A_THREE_LATE if late else worth.STUCK_WITH_A_THREE)
    return gain


def _least_use(sketch: Sketch, seat: int) -> Card:
    terms, hand, spread = sketch.terms, sketch.hands[seat], sketch.spread_of(seat)
    if hand.threes:
        return max(hand.threes, key=terms.points.__getitem__)
    if not hand.naturals:
        return min(hand.wilds)
    wanted = () if terms.options.pile_needs_pair else sketch.spread_of(seat + 1).sizes
    feeding = FEEDING * (min(len(sketch.pile), terms.pile_take or len(sketch.pile)) + 1)
    # High cards help to make the melt. After it, they only cost more if they are left over.
    points, weight = terms.points, -0.1 if spread.sizes or spread.closed else 1
    uses = [
        (
            KEEPING_A_PARTNER * count
            + weight * points[rank]
            + (KEEPING_A_PLAYABLE_CARD if rank in spread.sizes else 0)
            + (feeding if rank in wanted else 0),
            rank,
        )
        for rank, count in hand.naturals.items()
    ]
    return min(uses)[1] + "S"
