"""The house rules and the presets, in the words that a host reads."""

from games.hand_and_foot.rules.club_choices import CLUB_RULES
from games.hand_and_foot.rules.groups import (
    BONUSES,
    BOOKS,
    GOING_OUT,
    GROUPS,
    PILE,
    PLAYERS,
    POINTS,
)
from games.hand_and_foot.rules.options import Options
from games.rules.game import Preset, Rule
from games.rules.glossary import Phrase

_DECKS = {
    -1: "There is one deck fewer than there are players.",
    0: "There is one deck for each player.",
    2: "There are two more decks than players.",
}


def _melts(options: Options) -> str:
    if options.melt_steps:
        return Phrase("As your score rises, the ${melt}s are {}.")
    if len(options.melts) == 1:
        single = "Every round has" if options.target_score else "There is one round, with"
        return Phrase(f"{single} a $melt of {{}}.")
    if options.target_score:
        return Phrase("Round by round, the ${melt}s are {}, and the last goes on.")
    return ""


_HOUSE_RULES = (
    Rule(
        "min_players",
        PLAYERS,
        "Fewest players",
        "Choose 2 to let two people play each other.",
        "As few as {} may play.",
        "number",
        (2, 3),
    ),
    Rule(
        "teams",
        PLAYERS,
        "Teams",
        Phrase(
            "0 is everyone for themselves. Partners share their books, their $melt and their score."
        ),
        "Partners play together, in {} teams.",
        "number",
        (0, 2, 3, 4),
    ),
    Rule(
        "melts",
        PLAYERS,
        Phrase("The $melt for each round"),
        "What your first lay-down must reach. With no score to play to, each number is a round.",
        Phrase("There is one round for each $melt: {}."),
        "numbers",
        range(301),
        changed_under=_melts,
    ),
    Rule(
        "stack_size",
        PLAYERS,
        "Cards in a hand, and in a foot",
        "How many each player is dealt, twice over.",
        "A hand and a foot have {} cards each.",
        "number",
        range(7, 16),
    ),
    Rule(
        "extra_decks",
        PLAYERS,
        "Extra decks",
        "There is one deck for each player, and this many more. -1 is one deck fewer.",
        "The number of decks is the number of players {:+d}.",
        "number",
        range(-1, 3),
        changed_under=lambda options: _DECKS.get(options.extra_decks, ""),
    ),
    Rule(
        "start_pile",
        PILE,
        "Turn up a card to start the pile",
        "Usually the pile is empty until the first discard.",
        "A card is turned up to start the pile.",
        "flag",
    ),
    Rule(
        "pile_take",
        PILE,
        "Most cards taken from the pile",
        "The top card counts as one of them. 0 takes the whole pile.",
        "Taking the pile takes only its top cards, {} at most.",
        "number",
        range(11),
        by_round="Round by round, the most cards taken from the pile is {} (0 is all).",
    ),
    Rule(
        "pile_needs_pair",
        PILE,
        "Taking the pile needs a pair",
        "You must play two cards of the top card's rank with it, and no wild counts.",
        "Taking the pile needs a natural pair that matches its top card.",
        "flag",
    ),
    Rule(
        "pile_min",
        PILE,
        "Cards in the pile before it can be taken",
        "1 lets you take a pile of any size.",
        "The pile can be taken only when it holds {} cards or more.",
        "number",
        range(1, 11),
        by_round="Round by round, the pile can be taken only when it holds {} cards.",
    ),
    Rule(
        "pile_needs_melt",
        PILE,
        Phrase("Taking the pile needs the $melt made first"),
        Phrase("Usually the top card may help you to make the $melt."),
        Phrase("The pile can be taken only after the $melt is made."),
        "flag",
    ),
    Rule(
        "undo",
        BOOKS,
        "Lay-downs can be taken back",
        "Until you discard. Turn this off, and a card laid stays laid.",
        "A card laid stays laid: there is no undo.",
        "flag",
    ),
    Rule(
        "max_wilds",
        BOOKS,
        "Most wilds in a book",
        "Twos and jokers are wild.",
        "The most wilds in a book is {}.",
        "number",
        range(1, 4),
    ),
    Rule(
        "wilds_may_equal",
        BOOKS,
        "A book may have as many wilds as naturals",
        "Turn this off, and a book always needs more naturals than wilds.",
        "A book needs more naturals than wilds.",
        "flag",
    ),
    Rule(
        "wild_books",
        BOOKS,
        "Books of wilds are allowed",
        "Three to seven twos and jokers make a book of their own.",
        "Books of nothing but wilds are allowed.",
        "flag",
    ),
    Rule(
        "red_needed",
        GOING_OUT,
        Phrase("$Red books needed to go out"),
        Phrase("A $red book is seven cards with no wild."),
        Phrase("The number of $red books needed to go out is {}."),
        "number",
        range(6),
        by_round=Phrase("Round by round, the number of $red books needed to go out is {}."),
    ),
    Rule(
        "black_needed",
        GOING_OUT,
        Phrase("$Black books needed to go out"),
        Phrase("A $black book is seven cards with at least one wild."),
        Phrase("The number of $black books needed to go out is {}."),
        "number",
        range(6),
        by_round=Phrase("Round by round, the number of $black books needed to go out is {}."),
    ),
    Rule(
        "wild_needed",
        GOING_OUT,
        "Books of wilds needed to go out",
        "Only where books of wilds are allowed.",
        "The number of books of wilds needed to go out is {}.",
        "number",
        range(6),
        by_round="Round by round, the number of books of wilds needed to go out is {}.",
    ),
    Rule(
        "final_discard",
        GOING_OUT,
        "Going out needs a last discard",
        "Turn this off, and you may also go out by laying all your cards.",
        "You may go out by laying your last card, with no discard.",
        "flag",
    ),
    Rule(
        "red_bonus",
        BONUSES,
        Phrase("Bonus for a $red book"),
        "For each closed book with no wild.",
        Phrase("A $red book earns {}."),
        "number",
        range(5001),
    ),
    Rule(
        "black_bonus",
        BONUSES,
        Phrase("Bonus for a $black book"),
        "For each closed book with a wild in it.",
        Phrase("A $black book earns {}."),
        "number",
        range(5001),
    ),
    Rule(
        "wild_bonus",
        BONUSES,
        "Bonus for a book of wilds",
        "For each closed one, where they are allowed.",
        "A book of wilds earns {}.",
        "number",
        range(5001),
    ),
    Rule(
        "sevens_bonus",
        BONUSES,
        Phrase("Extra bonus for a $red book of sevens"),
        Phrase("On top of the bonus for a $red book."),
        Phrase("A $red book of sevens earns {} more."),
        "number",
        range(5001),
    ),
    Rule(
        "out_bonus",
        BONUSES,
        "Bonus for going out",
        "For the player or team that ends the round.",
        "Going out earns {}.",
        "number",
        range(1001),
    ),
    Rule(
        "red_three_bonus",
        BONUSES,
        "Bonus for a red three",
        "Above 0, a red three goes to the table by itself, earns this, and is replaced.",
        "A red three goes to the table, earns {}, and is replaced from the stock.",
        "number",
        range(1001),
    ),
    Rule(
        "closed_cards_score",
        POINTS,
        "The cards in a closed book score too",
        "Turn this off, and its seven cards earn only the bonus. Saved cards still score.",
        "The seven cards of a closed book earn only its bonus.",
        "flag",
    ),
    Rule(
        "eight_points",
        POINTS,
        "Points for an eight",
        "Families differ on where the ten-point cards begin.",
        "An eight is worth {}.",
        "number",
        (5, 10),
    ),
    Rule(
        "nine_points",
        POINTS,
        "Points for a nine",
        "Families differ on where the ten-point cards begin.",
        "A nine is worth {}.",
        "number",
        (5, 10),
    ),
    Rule(
        "black_three",
        POINTS,
        "Cost of a black three",
        "For each one left in your hand or foot when the round ends.",
        "A black three costs {}.",
        "number",
        range(1001),
    ),
    Rule(
        "red_three",
        POINTS,
        "Cost of a red three",
        "For each one left in your hand or foot when the round ends.",
        "A red three costs {}.",
        "number",
        range(1001),
    ),
)

RULES = tuple(sorted(_HOUSE_RULES + CLUB_RULES, key=lambda rule: GROUPS.index(rule.group)))

_PARTNERS = {
    "teams": 2,
    "start_pile": True,
    "pile_take": 7,
    "pile_needs_pair": True,
    "wilds_may_equal": False,
    "out_bonus": 100,
    "eight_points": 10,
    "black_three": 5,
    "red_three": 100,
    "red_three_bonus": 100,
}

PRESETS = (
    Preset(
        "family",
        "Family rules",
        "Everyone for themselves, over four rounds. For three players or more.",
        {},
    ),
    Preset(
        "quick",
        "Quick game",
        Phrase("The family rules in two rounds, with ${melt}s of 50 and 90."),
        {"melts": [50, 90]},
    ),
    Preset(
        "two",
        "Just us two",
        "The family rules for two players, with four decks.",
        {"min_players": 2, "extra_decks": 2},
    ),
    Preset(
        "partners",
        "Partners",
        "Two teams. It takes a pair to pick up seven from the pile, and red threes earn a bonus.",
        _PARTNERS,
    ),
    Preset(
        "partners-long",
        "Partners, long",
        Phrase(
            "Partners with 13 cards. Going out takes two $red books, two $black and one of wilds."
        ),
        _PARTNERS
        | {
            "stack_size": 13,
            "max_wilds": 2,
            "wild_books": True,
            "red_needed": 2,
            "black_needed": 2,
            "wild_needed": 1,
            "final_discard": False,
        },
    ),
    Preset(
        "card-club",
        "Card club",
        "Partners, with a bonus for an exact cut. Going out takes four books and a partner's yes.",
        _PARTNERS
        | {
            "ask_partner": True,
            "cut_bonus": 100,
            "start_pile_natural": True,
            "red_needed": 2,
            "black_needed": 2,
        },
        {"say_melt": "meld", "say_books": "clean"},
    ),
    Preset(
        "rising-rounds",
        "Rising rounds",
        "Two teams. As the rounds go on you draw more cards, and need more books to go out.",
        {
            "teams": 2,
            "melts": [90, 120, 150, 180],
            "extra_decks": 2,
            "draw": [3, 3, 4, 5],
            "pile_take": [3, 3, 4, 5],
            "pile_needs_pair": True,
            "red_needed": [2, 2, 3, 3],
            "black_needed": [2, 3, 3, 4],
            "eight_points": 10,
        },
        {"say_melt": "meld"},
    ),
    Preset(
        "to-10000",
        "To 10,000",
        Phrase("Play until someone has 10,000. The higher your score, the higher your $melt."),
        {
            "min_players": 2,
            "melts": [50, 90, 120],
            "melt_steps": [3000, 6000],
            "target_score": 10000,
            "out_bonus": 100,
        },
        {"say_melt": "meld"},
    ),
)
