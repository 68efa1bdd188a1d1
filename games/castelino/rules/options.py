"""The house rules."""

from dataclasses import dataclass

from games.rules.game import InvalidOptions, Preset, Rule
from games.rules.moves import MOST_SEATS


@dataclass(frozen=True, slots=True)
class Options:
    rounds: int = 5
    penalty: int = 50
    pair_by_value: bool = True
    max_throw: int = 2
    tie_catches: bool = False
    others_score_when_caught: bool = False


def check_seats(options: Options, seats: int) -> None:
    if not 2 <= seats <= MOST_SEATS:
        raise InvalidOptions(f"This game is for 2 to {MOST_SEATS} players, not {seats}.")


RULES = (
    Rule(
        "rounds",
        "The game",
        "Rounds",
        "A round takes a few minutes.",
        "The number of rounds is {}.",
        "number",
        range(1, 21),
        in_plain_view=True,
    ),
    Rule(
        "pair_by_value",
        "Pairs",
        "Tens, jacks, queens and kings all pair with each other",
        "Turn this off, and a king pairs only with a king.",
        "Only cards of the same rank pair: a king does not pair with a queen.",
        "flag",
    ),
    Rule(
        "max_throw",
        "Pairs",
        "Most cards in one throw",
        "Allow 3 or 4 to throw three or four matching cards at once.",
        "Up to {} matching cards may be thrown at once.",
        "number",
        range(2, 5),
    ),
    Rule(
        "penalty",
        "Being caught",
        "Points for being caught",
        "You are caught when you declare and somebody has a lower hand.",
        "Being caught costs {} points.",
        "number",
        range(201),
    ),
    Rule(
        "tie_catches",
        "Being caught",
        "An equal hand catches the declarer",
        "Usually a tie goes to the player who declared.",
        "An equal hand catches the declarer too.",
        "flag",
    ),
    Rule(
        "others_score_when_caught",
        "Being caught",
        "The others still score when the declarer is caught",
        "The lowest of the other hands adds nothing, and the rest add their hands.",
        "When the declarer is caught, the lowest other hand adds 0 and the rest add their hands.",
        "flag",
    ),
)

PRESETS = (
    Preset(
        "published",
        "Published rules",
        "Throw one card or a pair. Tens and picture cards all pair with each other.",
        {},
    ),
    Preset(
        "strict-pairs",
        "Strict pairs",
        "Only cards of one rank pair, you may throw up to four, and a tie catches the declarer.",
        {"pair_by_value": False, "max_throw": 4, "tie_catches": True},
    ),
)
