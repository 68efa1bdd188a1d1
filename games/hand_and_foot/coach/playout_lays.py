"""Simulated lay-downs on a `Sketch`, made much as the strong bot makes them."""

from games.hand_and_foot.coach.sketch import Hand, Sketch, Spread, Terms
from games.hand_and_foot.rules.books import SMALLEST_BOOK
from games.hand_and_foot.rules.cards import WILD_RANK
from games.hand_and_foot.rules.options import BOOK_SIZE

PATIENT_TURNS = 7  # With more turns than this left, a melt waits until one wild will do.
LAST_TURNS = 4.5  # With fewer turns than this left, wilds close whatever they can.


def lay(sketch: Sketch, seat: int) -> None:
    terms, hand, spread = sketch.terms, sketch.hands[seat], sketch.spread_of(seat)
    if not (spread.sizes or spread.closed):
        melted = melt(terms, hand, terms.melts[seat % len(sketch.spreads)])
        if melted is None or (
            len(hand.wilds) - len(melted[0].wilds) > 1 and sketch.turns_left(seat) > PATIENT_TURNS
        ):
            return
        hand, spread = adopt_melt(sketch, seat, *melted)
    if _may_empty(terms, hand, spread) and _empties(sketch, seat):
        return
    keep = 0 if hand.foot else 2
    _lay_naturals(terms, hand, spread, keep, saving=bool(hand.foot))
    if hand.wilds:
        _build_wild_book(terms, hand, spread, keep)
    if hand.wilds and spread.wild_books >= terms.wild_books:
        short = BOOK_SIZE - min(len(hand.wilds), terms.options.max_wilds)
        if ranks := [rank for rank, size in spread.sizes.items() if size >= short]:
            _close(terms, hand, spread, keep, [it for it in ranks if it in spread.wilds])
            no_loss = terms.options.black_bonus >= terms.options.red_bonus
            if hand.wilds and (no_loss or sketch.turns_left(seat) < LAST_TURNS):
                _close(terms, hand, spread, keep, _may_turn_black(terms, spread))


def melt(terms: Terms, hand: Hand, needed: int) -> tuple[Hand, Spread] | None:
    """What a first lay-down with the fewest wilds would leave, if there is one."""
    worth = terms.points
    sets = [rank for rank, count in hand.naturals.items() if count >= SMALLEST_BOOK]
    pairs = sorted([(worth[rank], rank) for rank, count in hand.naturals.items() if count == 2])
    most = sum([worth[rank] * hand.naturals[rank] for rank in sets])
    most += sum([worth[card] for card in hand.wilds])
    if hand.wilds:
        most += 2 * sum([points for points, _ in pairs[-len(hand.wilds) :]])
    if most < needed:
        return None
    hand, spread = hand.copy(), Spread({}, {}, "", 0, 0, 0, 0)
    for rank in sets:
        spread.lay(terms, hand, rank, min(BOOK_SIZE, hand.naturals[rank]))
    while spread.score < needed and hand.wilds:
        if pairs:
            spread.lay(terms, hand, pairs.pop()[1], 2, 1)
        elif roomy := [rank for rank in spread.sizes if spread.wild_room(terms, rank)]:
            spread.lay(terms, hand, min(roomy, key=lambda it: harm_of_a_wild(spread, it)), 0, 1)
        else:
            break
    return (hand, spread) if spread.score >= max(needed, 1) else None


def adopt_melt(sketch: Sketch, seat: int, hand: Hand, spread: Spread) -> tuple[Hand, Spread]:
    spread.score += sketch.spread_of(seat).score
    sketch.hands[seat], sketch.spreads[seat % len(sketch.spreads)] = hand, spread
    return hand, spread


def harm_of_a_wild(spread: Spread, rank: str) -> int:
    """A sort key for where a wild goes: nearly closed black books first, nearly red ones last."""
    return -spread.sizes[rank] if rank in spread.wilds else spread.sizes[rank]


def _may_empty(terms: Terms, hand: Hand, spread: Spread) -> bool:
    """A quick test that every hand which can be played down to one card passes."""
    stuck, wilds = len(hand.threes), len(hand.wilds)
    saved_on = spread.closed if terms.options.save_cards else ""
    for rank, count in hand.naturals.items():
        if count < SMALLEST_BOOK and rank not in spread.sizes and rank not in saved_on:
            if count == 2 and wilds:
                wilds -= 1
            elif (stuck := stuck + count) > 1:
                return False
    return stuck <= 1


def _empties(sketch: Sketch, seat: int) -> bool:
    """Plays down to the foot or to going out, if that can be done."""
    terms, options = sketch.terms, sketch.terms.options
    hand, spread = sketch.hands[seat].copy(), sketch.spread_of(seat).copy()
    keep = int(options.final_discard and not hand.foot)
    _lay_naturals(terms, hand, spread, keep, saving=True)
    if hand.wilds:
        _build_wild_book(terms, hand, spread, keep)
        for rank in [rank for rank, count in hand.naturals.items() if count == 2]:
            if hand.wilds and hand.size - keep >= SMALLEST_BOOK and spread.may_start(terms, rank):
                spread.lay(terms, hand, rank, 2, 1)
        ranks = _may_turn_black(terms, spread)
        _close(
            terms, hand, spread, keep, [it for it in ranks if it in spread.wilds or not hand.foot]
        )
        for rank in sorted(
            _may_turn_black(terms, spread), key=lambda it: harm_of_a_wild(spread, it)
        ):
            if count := min(spread.wild_room(terms, rank), len(hand.wilds), hand.size - keep):
                spread.lay(terms, hand, rank, 0, count)
    if hand.size > 1:
        return False
    if not hand.foot and (
        not spread.has_its_books(terms)
        or (hand.size and options.out_by_laying)
        or (options.partner_foot_needed and any(it.foot for it in sketch.team_of(seat)))
    ):
        return False
    sketch.hands[seat], sketch.spreads[seat % len(sketch.spreads)] = hand, spread
    return True


def _lay_naturals(terms: Terms, hand: Hand, spread: Spread, keep: int, *, saving: bool) -> None:
    naturals, sizes = hand.naturals, spread.sizes
    for rank in [rank for rank in naturals if rank in sizes]:
        if (count := min(naturals[rank], BOOK_SIZE - sizes[rank], hand.size - keep)) > 0:
            spread.lay(terms, hand, rank, count)
    for rank in [rank for rank, count in naturals.items() if count >= SMALLEST_BOOK]:
        count = min(naturals[rank], BOOK_SIZE, hand.size - keep)
        if count >= SMALLEST_BOOK and spread.may_start(terms, rank):
            spread.lay(terms, hand, rank, count)
    if saving and spread.closed and terms.options.save_cards:
        for rank in [rank for rank in naturals if rank in spread.closed]:
            if (count := min(naturals[rank], hand.size - keep)) > 0:
                spread.save(terms, hand, rank, count)


def _build_wild_book(terms: Terms, hand: Hand, spread: Spread, keep: int) -> None:
    size = spread.sizes.get(WILD_RANK, 0)
    if size or spread.wild_books < terms.wild_books:
        count = min(len(hand.wilds), BOOK_SIZE - size, hand.size - keep)
        if count >= (1 if size else SMALLEST_BOOK):
            spread.lay(terms, hand, WILD_RANK, 0, count)


def _may_turn_black(terms: Terms, spread: Spread) -> list[str]:
    """The open books, longest first, but for the clean ones that going out needs."""
    ranks = sorted(spread.sizes, key=spread.sizes.__getitem__, reverse=True)
    needed = [it for it in ranks if it not in spread.wilds][: max(0, terms.reds - spread.reds)]
    return [rank for rank in ranks if rank not in needed and rank != WILD_RANK]


def _close(terms: Terms, hand: Hand, spread: Spread, keep: int, ranks: list[str]) -> None:
    for rank in ranks:
        short = BOOK_SIZE - spread.sizes[rank]
        if short <= min(len(hand.wilds), hand.size - keep) and short <= spread.wild_room(
            terms, rank
        ):
            spread.lay(terms, hand, rank, 0, short)
