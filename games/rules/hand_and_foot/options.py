"""The house rules, and which of them can be played together."""

from dataclasses import dataclass

from games.rules.game import InvalidOptions
from games.rules.moves import MOST_SEATS
from games.rules.words import counted, listed

DECK_SIZE = 54
WILDS_IN_A_DECK = 6
BOOK_SIZE = 7
STOCK_FOR_EACH = 10


@dataclass(frozen=True, slots=True)
class Options:
    min_players: int = 3
    teams: int = 0
    melts: tuple[int, ...] = (50, 90, 120, 150)
    stack_size: int = 11
    extra_decks: int = 1
    start_pile: bool = False
    pile_take: int = 0
    pile_needs_pair: bool = False
    pile_min: int = 1
    pile_needs_melt: bool = False
    undo: bool = True
    max_wilds: int = 3
    wilds_may_equal: bool = True
    wild_books: bool = False
    red_bonus: int = 500
    black_bonus: int = 300
    wild_bonus: int = 1500
    sevens_bonus: int = 0
    red_needed: int = 1
    black_needed: int = 1
    wild_needed: int = 0
    final_discard: bool = True
    out_bonus: int = 0
    closed_cards_score: bool = True
    eight_points: int = 5
    nine_points: int = 10
    black_three: int = 300
    red_three: int = 500
    red_three_bonus: int = 0

    def __post_init__(self) -> None:
        if self.wild_needed and not self.wild_books:
            raise InvalidOptions(
                "Going out cannot need a book of wilds unless books of wilds are allowed."
            )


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
    in_play = decks(options, seats)
    if in_play * DECK_SIZE < seats * (2 * options.stack_size + STOCK_FOR_EACH):
        raise InvalidOptions(
            f"With {counted(in_play, 'deck')}, too few cards are left to draw from after dealing "
            f"to {seats} players. Add a deck, or deal fewer cards."
        )
    wilds_needed = BOOK_SIZE * options.wild_needed + options.black_needed
    if wilds_needed > in_play * WILDS_IN_A_DECK:
        raise InvalidOptions(
            f"Going out would take {wilds_needed} wilds, and the game has only "
            f"{in_play * WILDS_IN_A_DECK}. Add a deck, or ask for fewer books."
        )


def _check_teams(teams: int, seats: int) -> None:
    sizes = range(2 * teams, MOST_SEATS + 1, teams)
    if seats not in sizes:
        raise InvalidOptions(
            f"{counted(seats, 'player')} cannot make {teams} equal teams of two or more. "
            f"It takes {listed(sizes, 'or')}."
        )
