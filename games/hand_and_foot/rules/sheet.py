"""The whole game on one page, as a set of rules plays it with real cards."""

from collections.abc import Callable, Sequence

from games.hand_and_foot.rules.options import MOST_ROUNDS, ByRound, Options, in_round, rounds
from games.rules.glossary import Glossary
from games.rules.sheet import Grid, Part, part
from games.rules.words import counted, listed, spelled

_DECKS = {-1: ", less one", 0: "", 1: " and one more", 2: " and two more"}


def sheet(options: Options, glossary: Glossary) -> list[Part]:
    parts = (_deal, _rounds, _drawing, _pile, _books, _going_out, _scoring)
    return [make(options, glossary) for make in parts]


def grids(options: Options, glossary: Glossary) -> list[Grid]:
    """The melts, and whatever else changes from one round to the next."""
    rows: dict[str, ByRound] = {
        "Cards drawn": options.draw,
        "Taken from the pile": options.pile_take,
        "Pile must hold": options.pile_min,
        f"{glossary['Red']} books": options.red_needed,
        f"{glossary['Black']} books": options.black_needed,
        "Books of wilds": options.wild_needed,
    }
    rows = {name: value for name, value in rows.items() if steady(options, value) is None}
    by_score = [_melts_by_score(options, glossary)] if options.melt_steps else []
    if not by_score:
        rows = {glossary["Melt"]: options.melts} | rows
    return [*by_score, _by_round(options, rows)] if rows else by_score


def steady(options: Options, value: ByRound) -> int | None:
    """A rule's value, if it is the same in every round that can be played."""
    values = {in_round(value, number) for number in range(rounds(options))}
    return values.pop() if len(values) == 1 else None


def _melts_by_score(options: Options, glossary: Glossary) -> Grid:
    steps = options.melt_steps
    headings = [f"Under {steps[0]:,}", *(f"From {step:,}" for step in steps)]
    rows = [(name, str(melt)) for name, melt in zip(headings, options.melts, strict=True)]
    return Grid(("Your score", glossary["Melt"]), rows)


def _by_round(options: Options, rows: dict[str, ByRound]) -> Grid:
    count = max(map(_last_change, rows.values())) if options.target_score else len(options.melts)
    headings = [str(number) for number in range(1, count + 1)]
    if options.target_score:
        headings[-1] = f"{count} on" if count > 1 else "Every one"

    def cell(name: str, value: int) -> str:
        return "All" if name == "Taken from the pile" and not value else str(value)

    return Grid(
        ["Round", *headings],
        [
            [name, *(cell(name, in_round(value, number)) for number in range(count))]
            for name, value in rows.items()
        ],
    )


def _last_change(value: ByRound) -> int:
    """The round, counting from 1, from which a rule's value stays the same."""
    changes = (n for n in range(1, MOST_ROUNDS) if in_round(value, n) != in_round(value, n - 1))
    return max(changes, default=0) + 1


def _deal(options: Options, _: Glossary) -> Part:
    size = options.stack_size
    jokers = counted(options.jokers, "joker") if options.jokers else "no jokers"
    if not options.start_pile:
        pile = "The discard pile starts empty."
    elif options.start_pile_natural:
        pile = "Turn up a card to start the discard pile. A wild or a three goes under the stock."
    else:
        pile = "Turn up a card, whatever it is, to start the discard pile."
    return part(
        "The deal",
        f"Play in {spelled(options.teams)} equal teams, sitting alternately. "
        "Partners share their books and their score."
        if options.teams
        else f"{spelled(options.min_players).capitalize()} or more play, each for themselves.",
        f"Use a deck for each player{_DECKS[options.extra_decks]}, with {jokers} in each.",
        f"Everyone gets a hand of {size} cards, and a foot of {size} that stays face down.",
        options.cut_bonus and f"Cutting exactly {2 * size} cards earns {options.cut_bonus}.",
        pile,
    )


def _rounds(options: Options, glossary: Glossary) -> Part:
    length = f"Play {counted(len(options.melts), 'round')}."
    if options.target_score:
        length = (
            f"Play until a round leaves someone with {options.target_score:,} or more, "
            f"or for {MOST_ROUNDS} rounds."
        )
    whose = "A team's" if options.teams else "Your"
    return part(
        "The rounds",
        f"{length} The highest total wins. The start moves on one seat each round.",
        f"{whose} first lay-down in a round must reach the {glossary['melt']}. "
        "Count the cards, and no bonuses.",
        grids=grids(options, glossary),
    )


def _drawing(options: Options, _: Glossary) -> Part:
    draw = _said(
        options, options.draw, lambda it: f"{spelled(it)} cards", "the round's number of cards"
    )
    return part(
        "Drawing",
        f"On your turn, draw {draw} or take the pile. Lay what you like, then discard one card.",
        options.red_three_bonus
        and "A red three in your hand goes on the table. Draw one card in its place.",
        "If the stock runs short, shuffle the pile under it, all but the top card."
        if options.rebuild_stock
        else "When the stock has too few cards to draw, the round ends.",
    )


def _pile(options: Options, glossary: Glossary) -> Part:
    melt, pair = glossary["melt"], options.pile_needs_pair
    if not pair:
        top = "Play the top card at once, on an open book or in a new one."
    elif options.pair_may_be_wild:
        top = "Play the top card at once, with a pair from your hand, or a match and a wild."
    else:
        top = "Play the top card at once, with a natural pair from your hand that matches it."
    taken = {0: "the whole pile", 1: "only that card"}
    take = _said(
        options,
        options.pile_take,
        lambda it: taken.get(it, f"up to {spelled(it)} cards, counting that one"),
        "up to the round's number of cards, counting that one",
    )
    least = _said(options, options.pile_min, spelled, "the round's number of")
    return part(
        "The pile",
        f"{top} You take {take}.",
        steady(options, options.pile_min) != 1 and f"The pile must hold {least} cards or more.",
        f"The {melt} must already be down."
        if options.pile_needs_melt
        else f"The top card may count toward the {melt}; those under it may not.",
        f"A three {'or a wild ' if pair or options.wild_blocks or options.wild_freezes else ''}"
        "on top blocks the pile.",
        options.wild_freezes
        and "A wild in the pile freezes it: until the wild is taken, you need a natural pair.",
        not options.wild_discard and "Discard a wild only if you hold nothing else.",
    )


def _books(options: Options, glossary: Glossary) -> Part:
    red, black = glossary["red"], glossary["black"]
    balance = (
        "no more wilds than naturals" if options.wilds_may_equal else "more naturals than wilds"
    )
    if not options.save_cards:
        spare = "Nothing more goes on a closed book."
    elif options.wilds_on_black:
        spare = f"Naturals may be added to a closed book, and wilds to a {black} one, to the limit."
    else:
        spare = "Naturals may be added to a closed book, but no wilds."
    return part(
        "Books",
        f"Start with three or more cards of one rank, never threes. {_wilds(options)} are wild.",
        f"A book holds at most {spelled(options.max_wilds)} "
        f"{'wild' if options.max_wilds == 1 else 'wilds'}, and {balance}.",
        f"Seven cards close it: {red} with no wild, {black} with any.",
        options.wild_books and "Three to seven wilds make a book of their own.",
        spare,
        "Once a book has closed, you may start another of its rank."
        if options.second_books
        else "There is no second book of a natural rank.",
        "Until you discard, you may take back a lay-down that showed you no new cards."
        if options.undo
        else "A card laid stays laid.",
    )


def _going_out(options: Options, glossary: Glossary) -> Part:
    counts = {
        glossary["red"]: steady(options, options.red_needed),
        glossary["black"]: steady(options, options.black_needed),
        "wild": steady(options, options.wild_needed),
    }
    needed = [counted(count, f"{kind} book") for kind, count in counts.items() if count]
    if varying := [kind for kind, count in counts.items() if count is None]:
        needed.append(f"the round's number of {listed(varying)} books")
    if options.out_by_laying:
        how = "laying the last card of your foot, never by discarding it"
    else:
        how = (
            f"discarding {'' if options.final_discard else 'or laying '}the last card of your foot"
        )
    return part(
        "Going out",
        "When your hand is gone, pick up your foot. Play straight on, unless you discarded.",
        f"Go out by {how}.",
        f"You need {listed(needed)}." if needed else "You need no book.",
        options.teams
        and (
            "Every partner must have picked up their foot."
            if options.partner_foot_needed
            else "You need not wait for a partner to pick up their foot."
        ),
        options.must_ask and "Ask your next partner first, once in a turn. You need a yes.",
        "In your foot, unless you are going out, keep a card to discard and one more.",
    )


def _scoring(options: Options, glossary: Glossary) -> Part:
    red = glossary["Red"]
    bonuses: Sequence[tuple[str, int]] = (
        (f"{red} book", options.red_bonus),
        (
            f"{red} book of sevens",
            options.sevens_bonus and options.red_bonus + options.sevens_bonus,
        ),
        (f"{glossary['Black']} book", options.black_bonus),
        ("Book of wilds", options.wild_books and options.wild_bonus),
        ("Red three laid", options.red_three_bonus),
        ("Exact cut", options.cut_bonus),
        ("Going out", options.out_bonus),
    )
    earned = [(name, f"{points:,}") for name, points in bonuses if points]
    cards = Grid(("Card", "Points"), _card_values(options))
    whose = "your team's hands and feet" if options.teams else "your hand and foot"
    return part(
        "Scoring",
        f"Add the bonuses and the cards laid. Take away the cards left in {whose}.",
        not options.closed_cards_score and "The seven cards of a closed book earn only its bonus.",
        options.save_cards
        and not options.saved_cards_score
        and "Cards past a book's seventh score nothing.",
        grids=[Grid(("Bonus", "Points"), earned), cards] if earned else [cards],
    )


def _card_values(options: Options) -> list[tuple[str, str]]:
    low, high = {
        (5, 5): ("4 to 9", "10 to king"),
        (5, 10): ("4 to 8", "9 to king"),
        (10, 5): ("4 to 7, and 9", "8, and 10 to king"),
        (10, 10): ("4 to 7", "8 to king"),
    }[options.eight_points, options.nine_points]
    threes = (("Black three held", options.black_three), ("Red three held", options.red_three))
    return [
        (low, "5"),
        (high, "10"),
        ("Ace, or 2", "20"),
        *([("Joker", "50")] if options.jokers else []),
        *((name, f"\N{MINUS SIGN}{cost:,}" if cost else "0") for name, cost in threes),
    ]


def _wilds(options: Options) -> str:
    return "Twos and jokers" if options.jokers else "Twos"


def _said(options: Options, value: ByRound, say: Callable[[int], str], varying: str) -> str:
    number = steady(options, value)
    return varying if number is None else say(number)
