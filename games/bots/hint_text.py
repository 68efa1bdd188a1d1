"""The shape of a hint, in any game."""

from games.rules.cards import RANK_NAMES, plural

LONGEST = 150  # Letters. Four lines on a phone.


def told(move: str, because: str, aside: str = "") -> str:
    """Build a hint: `Draw two cards: the pile is empty; a king would close a book.`

    The aside is added only if it fits.
    """
    whole = f"{move}: {because}; {aside}."
    return whole if aside and len(whole) <= LONGEST else f"{move}: {because}."


def joined(*facts: str) -> str:
    """`this, that, and the other`, leaving out any that is empty."""
    *others, last = filter(None, facts)
    return ", ".join([*others, f"and {last}"]) if others else last


def of_rank(count: int, rank: str) -> str:
    """`an ace`, `2 kings`."""
    if count == 1:
        return f"{'an' if rank in 'A8' else 'a'} {RANK_NAMES[rank]}"
    return f"{count} {plural(rank)}"
