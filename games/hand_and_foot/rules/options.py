"""The house rules, and which of them can be played together."""

from dataclasses import dataclass
from itertools import pairwise

from games.rules.game import InvalidOptions
from games.rules.glossary import Phrase
from games.rules.house_rules import MOST_NUMBERS
from games.rules.moves import MOST_SEATS
from games.rules.words import counted, listed

# The values in the default rules.
JOKERS = 2
DECK_SIZE = 54
WILDS_IN_A_DECK = 6
CARDS_DRAWN = 2

BOOK_SIZE = 7
STOCK_FOR_EACH = 10
MOST_ROUNDS = 20  # The most rounds in a game to a target score.

ByRound = int | tuple[int, ...]  # Read it with `in_round`.


@dataclass(frozen=True, slots=True)
class Options:
    min_players: int = 3
    teams: int = 0
    melts: tuple[int, ...] = (50, 90, 120, 150)
    stack_size: int = 11
    extra_decks: int = 1
    start_pile: bool = False
    pile_take: ByRound = 0
    pile_needs_pair: bool = False
    pile_min: ByRound = 1
    pile_needs_melt: bool = False
    undo: bool = True
    max_wilds: int = 3
    wilds_may_equal: bool = True
    wild_books: bool = False
    red_bonus: int = 500
    black_bonus: int = 300
    wild_bonus: int = 1500
    sevens_bonus: int = 0
    red_needed: ByRound = 1
    black_needed: ByRound = 1
    wild_needed: ByRound = 0
    final_discard: bool = True
    out_bonus: int = 0
    closed_cards_score: bool = True
    eight_points: int = 5
    nine_points: int = 10
    black_three: int = 300
    red_three: int = 500
    red_three_bonus: int = 0
    draw: ByRound = CARDS_DRAWN
    jokers: int = JOKERS
    cut_bonus: int = 0
    start_pile_natural: bool = False
    rebuild_stock: bool = True
    wild_blocks: bool = False
    pair_may_be_wild: bool = False
    wild_freezes: bool = False
    wild_discard: bool = True
    save_cards: bool = True
    saved_cards_score: bool = True
    second_books: bool = True
    wilds_on_black: bool = False
    partner_foot_needed: bool = True
    ask_partner: bool = False
    out_by_laying: bool = False
    target_score: int = 0
    melt_steps: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        wild_needed = any(in_round(self.wild_needed, number) for number in range(MOST_NUMBERS))
        if wild_needed and not self.wild_books:
            raise InvalidOptions(
                "Going out cannot need a book of wilds unless books of wilds are allowed."
            )
        if self.out_by_laying and self.final_discard:
            raise InvalidOptions(
                "Going out cannot both need a last discard and be only by laying every card."
            )
        if self.melt_steps:
            _check_melt_steps(self)

    @property
    def must_ask(self) -> bool:
        """Whether going out takes a partner's yes."""
        return self.ask_partner and bool(self.teams)


def in_round(value: ByRound, number: int) -> int:
    """An option's value in one round. A list's last value applies to all later rounds."""
    return value if isinstance(value, int) else value[min(number, len(value) - 1)]


def rounds(options: Options) -> int:
    """The most rounds that a game can have."""
    return MOST_ROUNDS if options.target_score else len(options.melts)


def melt(options: Options, number: int, total: int) -> int:
    """The melt in round `number`, for a side whose score before it was `total`."""
    if options.melt_steps:
        return options.melts[sum(total >= step for step in options.melt_steps)]
    return in_round(options.melts, number)


def decks(options: Options, seats: int) -> int:
    return seats + options.extra_decks


def sides(options: Options, seats: int) -> tuple[tuple[int, ...], ...]:
    count = options.teams or seats
    return tuple(tuple(range(side, seats, count)) for side in range(count))


def check_seats(options: Options, seats: int) -> None:
    if options.teams:
        _check_teams(options.teams, seats)
    if not options.min_players <= seats <= MOST_SEATS:
        raise InvalidOptions(
            f"These rules are for {options.min_players} to {MOST_SEATS} players, not {seats}."
        )
    in_play, more_jokers = decks(options, seats), options.jokers - JOKERS
    if in_play * (DECK_SIZE + more_jokers) < seats * (2 * options.stack_size + STOCK_FOR_EACH):
        raise InvalidOptions(
            f"With {counted(in_play, 'deck')}, too few cards are left to draw from after dealing "
            f"to {seats} players. Add a deck, or deal fewer cards."
        )
    _check_wilds(options, in_play * (WILDS_IN_A_DECK + more_jokers))


def _check_wilds(options: Options, wilds: int) -> None:
    """Check the limits on wilds in every round that the lists describe, played or not."""
    needed = max(
        BOOK_SIZE * in_round(options.wild_needed, number) + in_round(options.black_needed, number)
        for number in range(MOST_NUMBERS)
    )
    if needed > wilds:
        raise InvalidOptions(
            f"Going out would take {needed} wilds, and the game has only {wilds}. "
            "Add a deck, or ask for fewer books."
        )


def _check_melt_steps(options: Options) -> None:
    steps, melts = options.melt_steps, options.melts
    if not options.target_score:
        raise InvalidOptions(
            Phrase("The $melt can go by the score only in a game to a target score.")
        )
    if any(later <= earlier for earlier, later in pairwise(steps)):
        raise InvalidOptions(
            Phrase("Each score at which the $melt changes must be above the one before.")
        )
    if len(steps) != len(melts) - 1:
        raise InvalidOptions(
            Phrase(
                f"The $melt changes at {counted(len(steps), 'score')}, "
                f"which takes {len(steps) + 1} ${{melt}}s, not {len(melts)}."
            )
        )


def _check_teams(teams: int, seats: int) -> None:
    sizes = range(2 * teams, MOST_SEATS + 1, teams)
    if seats not in sizes:
        raise InvalidOptions(
            f"{counted(seats, 'player')} cannot make {teams} equal teams of two or more. "
            f"It takes {listed(sizes, 'or')}."
        )
