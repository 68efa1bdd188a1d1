"""What a score pad asks for after a round, and what the answers stand for."""

from collections.abc import Iterator, Mapping

from games.hand_and_foot.rules.cards import points
from games.hand_and_foot.rules.options import Options
from games.hand_and_foot.rules.scoring import AtEnd, OnTable, colour_bonuses
from games.rules.cards import JOKER
from games.rules.counter import JUST_THE_SCORE, Box, Sitting, Way
from games.rules.glossary import Glossary

BOOKS, LAID, LEFT = "Books and bonuses", "On the table", "Left in hand and foot"
MOST_OF_A_KIND = 999
MOST_BOOKS = 99

Numbers = Mapping[str, int]


def ways(sitting: Sitting[Options]) -> list[Way]:
    options = sitting.options
    bonuses = list(_bonuses(options, sitting.glossary, len(sitting.sides[0])))
    threes = [
        _counting("red_left", "Red threes", LEFT, -options.red_three),
        _counting("black_left", "Black threes", LEFT, -options.black_three),
    ]
    laid = Box("laid", "Points in cards", "points", LAID, _which_score(options))
    left = Box("left", "Points in other cards", "points", LEFT)
    by_card = [
        *_by_card(options, "laid", f"{LAID}: {_which_score(options).lower()}", 1),
        *threes,
        *_by_card(options, "left", LEFT, -1),
    ]
    return [
        Way("points", "Books and points", [*bonuses, laid, *threes, left]),
        Way("cards", "Card by card", [*bonuses, *by_card]),
        JUST_THE_SCORE,
    ]


def worths(options: Options) -> dict[int, str]:
    """Each value that a card other than a three can have, and the cards that have it."""
    eights, nines = options.eight_points, options.nine_points
    if eights > nines:
        tens, fives = "Eights, and tens to kings", "Fours to sevens, and nines"
    else:
        low = (eights, nines).count(5)
        tens = f"{('Eights', 'Nines', 'Tens')[low]} to kings"
        fives = f"Fours to {('sevens', 'eights', 'nines')[low]}"
    named = {JOKER: "Jokers", "AS": "Aces and twos", "KS": tens, "4S": fives}
    return {points(options, card): name for card, name in named.items()}


def on_table(options: Options, side: Numbers) -> OnTable:
    return OnTable(
        books={colour: side.get(colour, 0) for colour in colour_bonuses(options)},
        sevens=side.get("sevens", 0),
        points=_points(options, side, "laid"),
        red_threes=side.get("red_laid", 0),
    )


def at_end(options: Options, side: Numbers, *, went_out: bool) -> AtEnd:
    return AtEnd(
        went_out=went_out,
        cuts=side.get("cuts", 0),
        red_threes=side["red_left"],
        black_threes=side["black_left"],
        cards=None if "left" in side else sum(side.get(f"left_{it}", 0) for it in worths(options)),
        points=_points(options, side, "left"),
    )


def _points(options: Options, side: Numbers, where: str) -> int:
    if where in side:
        return side[where]
    return sum(worth * side.get(f"{where}_{worth}", 0) for worth in worths(options))


def _bonuses(options: Options, glossary: Glossary, partners: int) -> Iterator[Box]:
    for colour, bonus in colour_bonuses(options).items():
        if colour != "wild" or options.wild_books:
            yield _counting(colour, f"{glossary[colour.title()]} books", BOOKS, bonus, MOST_BOOKS)
        if colour == "red" and options.sevens_bonus:
            hint = f"{options.sevens_bonus:,} more each"
            yield Box("sevens", "Of those, books of sevens", "count", BOOKS, hint, MOST_BOOKS)
    if options.red_three_bonus:
        yield _counting("red_laid", "Red threes laid", BOOKS, options.red_three_bonus)
    if options.cut_bonus:
        yield _counting("cuts", "Exact cuts", BOOKS, options.cut_bonus, partners)


def _by_card(options: Options, where: str, group: str, sign: int) -> Iterator[Box]:
    for worth, name in worths(options).items():
        if options.jokers or worth != points(options, JOKER):
            yield _counting(f"{where}_{worth}", name, group, sign * worth)


def _counting(key: str, label: str, group: str, each: int, most: int = MOST_OF_A_KIND) -> Box:
    return Box(key, label, "count", group, f"{each:,} each".replace("-", "−"), most)


def _which_score(options: Options) -> str:
    if options.closed_cards_score:
        return "Closed books too" if options.saved_cards_score else "Up to seven from each book"
    return "Open books and saved cards" if options.saved_cards_score else "Open books only"
