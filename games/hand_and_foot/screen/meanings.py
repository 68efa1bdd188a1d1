"""What the game's words mean, and what its cards are worth, by a table's own rules."""

from games.hand_and_foot.rules.cards import RED_THREES, is_three, points
from games.hand_and_foot.rules.options import Options
from games.hand_and_foot.rules.sheet import sheet
from games.rules.cards import DECK, JOKER, Card
from games.rules.glossary import Glossary
from games.rules.words import listed
from games.screens.meanings import Meaning


def card_points(options: Options) -> dict[Card, int]:
    """The points of each card. A three that cannot be laid always counts against its holder."""
    found = {it: points(options, it) * (-1 if is_three(it) else 1) for it in (*DECK, JOKER)}
    if options.red_three_bonus:
        found |= dict.fromkeys(RED_THREES, options.red_three_bonus)
    return found


def meanings(options: Options, glossary: Glossary) -> list[Meaning]:
    """The terms' meanings. Where a house rule affects one, the rule sheet's wording is used."""
    lines = {part.title: part.lines for part in sheet(options, glossary)}
    books, out = lines["Books"], lines["Going out"]
    red, black = glossary["red"], glossary["black"]
    wilds = "Twos and jokers" if options.jokers else "Twos"
    return [
        Meaning("book", f"Cards of one rank, laid on the table. {books[0]} {books[2]}", ("books",)),
        Meaning(glossary["melt"], _melt(options)),
        Meaning("wild", f"{wilds} stand in for any card of a book. {books[1]}", ("wilds",)),
        Meaning(
            "natural", "Any card from a four up to an ace: not wild, nor a three.", ("naturals",)
        ),
        Meaning(
            f"{red} book",
            f"A closed book: seven cards, none of them wild. It earns {options.red_bonus:,}."
            + (
                f" One of sevens earns {options.sevens_bonus:,} more."
                if options.sevens_bonus
                else ""
            ),
            (f"{red} books",),
        ),
        Meaning(
            f"{black} book",
            f"A closed book: seven cards, one or more wild. It earns {options.black_bonus:,}.",
            (f"{black} books",),
        ),
        Meaning("threes", _threes(options), ("red three", "black three")),
        Meaning("stock", f"The face-down cards in the middle. {lines['Drawing'][0]}"),
        Meaning(
            "pile",
            " ".join(["The discards, which you may take instead of drawing.", *lines["The pile"]]),
        ),
        Meaning("discard", "To put one card from your hand on the pile, which ends your turn."),
        Meaning("foot", f"Your second hand, of {options.stack_size} cards, face down. {out[0]}"),
        Meaning("go out", " ".join(["To end the round.", *out[1:]]), ("going out", "goes out")),
    ]


def _melt(options: Options) -> str:
    whose = "your team’s" if options.teams else "your"
    what = f"The points that the cards of {whose} first lay-down in a round must add up to"
    if len(set(options.melts)) == 1:
        return f"{what}: {options.melts[0]}. Several books may count together."
    by = f"{whose} score" if options.melt_steps else "the round"
    return f"{what}. It goes by {by}: {listed(options.melts)}. Several books may count together."


def _threes(options: Options) -> str:
    black = f"Threes make no book. A black three left in your hand costs {options.black_three:,}"
    if options.red_three_bonus:
        return f"{black}. A red three goes on the table, and earns {options.red_three_bonus:,}."
    return f"{black}, and a red three {options.red_three:,}."
