"""The house rules as questions, in the order and the terms of a club's printed sheet."""

from collections.abc import Iterable

from games.rules.game import Json
from games.rules.glossary import Glossary
from games.rules.house_rules import MOST_NUMBERS
from games.rules.interview import YES_OR_NO, Answer, Cells, Question, Section

_STEPS = (3000, 6000, 9000, 12000, 15000)
_EACH = {-1: "one fewer", 0: "one each", 1: "one extra", 2: "two extra"}


def interview(answers: Json, seats: int, glossary: Glossary) -> list[Section]:
    return [
        Section("The deal", _deal(answers, seats)),
        Section("The rounds", _rounds(answers, glossary)),
        Section("Drawing", _drawing(answers)),
        Section("The pile", _pile(answers, glossary)),
        Section("Books", _books(answers, glossary)),
        Section("Going out", _going_out(answers, glossary)),
        Section("Scoring", _scoring(answers, glossary)),
    ]


def _deal(answers: Json, seats: int) -> list[Question]:
    decks = [Answer(more, str(seats + more), note) for more, note in _EACH.items()]
    return [
        Question(
            "teams",
            "Do you play in teams?",
            [Answer(0, "No"), *(Answer(count, f"{count} teams") for count in (2, 3, 4))],
        ),
        Question(
            "extra_decks",
            f"How many decks for {seats} players?",
            decks,
            "Each player more or fewer adds a deck or takes one away.",
        ),
        Question("jokers", "How many jokers in each deck?", _numbers(range(5), "None")),
        Question(
            "stack_size", "How many cards in the hand, and in the foot?", _numbers(range(7, 16))
        ),
        Question(
            "cut_bonus",
            "What does an exact cut earn?",
            _numbers((0, 50, 100), "Nothing"),
            "For picking up just the cards that you need. Here it is one chance in eight.",
        ),
        _whether("start_pile", "Is a card turned up to start the discard pile?"),
        _whether(
            "start_pile_natural",
            "If it is a wild or a three, is another turned up instead?",
            applies=answers["start_pile"],
        ),
        # Last, so that hiding this question does not move the one after `teams` mid-tap.
        Question(
            "min_players",
            "May just two people play?",
            (Answer(2, "Yes"), Answer(3, "No")),
            applies=not answers["teams"],
        ),
    ]


def _rounds(answers: Json, glossary: Glossary) -> list[Question]:
    melt, to_a_score = glossary["melt"], bool(answers["target_score"])
    by_score = to_a_score and bool(answers["melt_steps"])
    counts = range(2 if by_score else 1, MOST_NUMBERS + 1)
    if by_score:
        grids = [["At first", *["Then"] * (count - 1)] for count in counts]
    else:
        grids = [_round_names(count, goes_on=to_a_score) for count in counts]
    steps = [f"{points} from" for points in answers["melts"][1:]]
    return [
        Question(
            "target_score",
            "Do you play to a score?",
            _numbers((0, 5000, 10000, 20000), "No"),
            "The game ends with the round in which someone reaches it.",
        ),
        Question(
            "melts",
            f"How many different {melt}s, and what are they?"
            if to_a_score
            else f"How many rounds, and what is the {melt} in each?",
            [Answer(Cells(names), str(len(names))) for names in grids],
            "The points that a first lay-down must reach.",
        ),
        Question(
            "melt_steps",
            f"Does the {melt} go by the round, or by your score so far?",
            (Answer((), "By round"), Answer(Cells(steps, _STEPS), "By score")),
            applies=to_a_score and bool(steps),
        ),
    ]


def _drawing(answers: Json) -> list[Question]:
    return [
        Question(
            "draw",
            "How many cards do you draw from the stock?",
            [*_numbers(range(2, 6)), *_by_round(answers)],
        ),
        Question(
            "red_three_bonus",
            "Is a red three laid down and replaced? What does it earn?",
            _numbers((0, 100, 300, 500), "No"),
        ),
        Question(
            "rebuild_stock",
            "What happens when the stock runs out?",
            _either("Shuffle the pile", "The round ends"),
        ),
    ]


def _pile(answers: Json, glossary: Glossary) -> list[Question]:
    pair = answers["pile_needs_pair"]
    return [
        Question(
            "pile_take",
            "How many cards do you take from the discard pile?",
            [*_numbers(range(11), "All"), *_by_round(answers)],
            "Count the top card: “the top card and the next six” is 7.",
        ),
        Question(
            "pile_min",
            "How many must it hold before you can take it?",
            [Answer(1, "Any"), *_numbers(range(2, 11)), *_by_round(answers)],
        ),
        _whether("pile_needs_pair", "Do you need a pair that matches the top card?"),
        _whether("pair_may_be_wild", "May one of the pair be a wild?", applies=pair),
        _whether("pile_needs_melt", f"Must the {glossary['melt']} already be down?"),
        _whether("wild_discard", "May a wild be discarded?"),
        _whether("wild_blocks", "Does a wild on top block the pile?", applies=not pair),
        _whether(
            "wild_freezes",
            "Does a wild in the pile freeze it?",
            "It then takes a natural pair, until the wild is picked up.",
            applies=not pair or answers["pair_may_be_wild"],
        ),
    ]


def _books(answers: Json, glossary: Glossary) -> list[Question]:
    several = answers["max_wilds"] > 1
    return [
        Question("max_wilds", "How many wilds may a book hold?", _numbers(range(1, 4))),
        Question(
            "wilds_may_equal",
            "Must there be more naturals than wilds?",
            (Answer(value=False, label="Yes"), Answer(value=True, label="No, equal is fine")),
            applies=several,
        ),
        _whether("wild_books", "May you make a book of only wilds?"),
        _whether("save_cards", "May you add cards to a closed book of seven?"),
        _whether(
            "wilds_on_black",
            f"Wilds too, if it is a {glossary['black']} book?",
            applies=several and answers["save_cards"],
        ),
        _whether("second_books", "Once a book closes, may you start another of that rank?"),
        _whether("undo", "May you take back what you laid, until you discard?"),
    ]


def _going_out(answers: Json, glossary: Glossary) -> list[Question]:
    books = [*_numbers(range(6), "None"), *_by_round(answers)]
    teams = bool(answers["teams"])
    return [
        Question("red_needed", f"How many {glossary['red']} books do you need?", books),
        Question("black_needed", f"How many {glossary['black']} books?", books),
        Question("wild_needed", "How many books of wilds?", books, applies=answers["wild_books"]),
        _whether("final_discard", "Must you discard your last card?"),
        Question(
            "out_by_laying",
            "May you discard it?",
            (Answer(value=False, label="Yes"), Answer(value=True, label="No, it must be laid")),
            applies=not answers["final_discard"],
        ),
        _whether("partner_foot_needed", "Must your partner be in their foot?", applies=teams),
        _whether("ask_partner", "Must you ask your partner first?", applies=teams),
    ]


def _scoring(answers: Json, glossary: Glossary) -> list[Question]:
    red, bonus = glossary["red"], answers["red_bonus"]
    sevens = [Answer(it - bonus, f"{it:,}", "in all") for it in (1500, 3000, 5000) if it > bonus]
    return [
        Question("red_bonus", f"What does a {red} book earn?", _numbers((300, 500, 700))),
        Question(
            "black_bonus", f"What does a {glossary['black']} book earn?", _numbers((100, 300, 500))
        ),
        Question(
            "wild_bonus",
            "What does a book of wilds earn?",
            _numbers((1000, 1500, 2000, 2500)),
            applies=answers["wild_books"],
        ),
        Question(
            "sevens_bonus",
            f"Does a {red} book of sevens earn more? How much more?",
            [Answer(0, "No"), *sevens],
            f"That makes {bonus + answers['sevens_bonus']:,} in all."
            if answers["sevens_bonus"]
            else "",
        ),
        Question("out_bonus", "What does going out earn?", _numbers((0, 100, 200, 500), "Nothing")),
        Question("eight_points", "What is an eight worth?", _numbers((5, 10))),
        Question("nine_points", "What is a nine worth?", _numbers((5, 10))),
        Question("black_three", "What does a black three cost you?", _numbers((5, 100, 300))),
        Question(
            "red_three",
            "What does a red three cost you?",
            _numbers((100, 300, 500)),
            "If you are caught with it in your hand or foot.",
        ),
        _whether(
            "closed_cards_score", "Do you count the cards in a closed book, as well as its bonus?"
        ),
        _whether(
            "saved_cards_score",
            "Do you count the cards past the seventh?",
            applies=answers["save_cards"],
        ),
    ]


def _whether(key: str, text: str, note: str = "", *, applies: bool = True) -> Question:
    return Question(key, text, YES_OR_NO, note, applies)


def _either(true: str, false: str) -> list[Answer]:
    return [Answer(value=True, label=true), Answer(value=False, label=false)]


def _numbers(values: Iterable[int], zero: str = "0") -> list[Answer]:
    return [Answer(value, f"{value:,}" if value else zero) for value in values]


def _by_round(answers: Json) -> list[Answer]:
    to_a_score = bool(answers["target_score"])
    count = MOST_NUMBERS if to_a_score else len(answers["melts"])
    return [Answer(Cells(_round_names(count, goes_on=to_a_score)), "By round")] if count > 1 else []


def _round_names(count: int, *, goes_on: bool) -> list[str]:
    names = [f"Round {number}" for number in range(1, count + 1)]
    return [*names[:-1], "Later" if count > 1 else "Always"] if goes_on else names
