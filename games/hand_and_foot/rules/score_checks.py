"""Checks for impossible rounds entered on a score pad."""

from collections.abc import Iterator, Sequence
from math import gcd

from games.hand_and_foot.rules import boxes
from games.hand_and_foot.rules.books import Colour
from games.hand_and_foot.rules.cards import RED_THREES, is_three, is_wild, points, total
from games.hand_and_foot.rules.going_out import books_needed
from games.hand_and_foot.rules.options import BOOK_SIZE, Options, melt
from games.hand_and_foot.rules.scoring import AtEnd, OnTable, colour_bonuses
from games.hand_and_foot.rules.state import all_cards
from games.rules.counter import Counted, Doubt, Sitting
from games.rules.words import counted, listed

Sides = Sequence[tuple[OnTable, AtEnd]]


def of_counts(sitting: Sitting[Options], entered: Counted, sides: Sides) -> Iterator[Doubt]:
    for place, (laid, end) in enumerate(sides):
        for text in (
            *_of_table(sitting, place, laid),
            *_of_ending(sitting, place, laid, end, anyone_out=entered.ended_by is not None),
        ):
            yield Doubt(text, place)
    yield from map(Doubt, _of_decks(sitting, entered, sides))


def of_scores(sitting: Sitting[Options], scores: Sequence[int], rounds: int = 1) -> Iterator[Doubt]:
    options = sitting.options
    cards = all_cards(options, sitting.seats)
    books = [*colour_bonuses(options).values(), options.red_bonus + options.sevens_bonus]
    others = (options.out_bonus, options.cut_bonus, options.red_three_bonus)
    step = gcd(*books, *others, *{points(options, card) for card in cards})
    least = -total(options, cards)
    most = len(cards) // BOOK_SIZE * max(books) + len(cards) * max(others) - least
    for place, score in enumerate(scores):
        if not least * rounds <= score <= most * rounds:
            yield Doubt(f"All the cards in the game could not make {score:,}.", place)
        elif score % step:
            yield Doubt(f"Scores go in {step}s by these rules, so {score:,} cannot be one.", place)


def _of_table(sitting: Sitting[Options], place: int, laid: OnTable) -> Iterator[str]:
    options, say = sitting.options, sitting.glossary
    closed = sum(laid.books.values())
    least = sum(count * _least_in(options, colour) for colour, count in laid.books.items())
    if laid.sevens > laid.books["red"]:
        yield f"A book of sevens is also one of the {say['red']} books. Count it there too."
    yield from _of_points(options, laid.points, "on the table")
    if options.closed_cards_score and laid.points < least:
        yield (
            f"The cards in {counted(closed, 'closed book')} make at least {least:,}, and "
            f"{laid.points:,} is entered. They score as well as the bonus."
        )
    elif laid.points and not closed and sitting.totals is not None:
        needed = melt(options, sitting.number, sitting.totals[place])
        if laid.points < needed:
            yield f"The cards on the table make {laid.points}, but the {say['melt']} was {needed}."


def _of_ending(
    sitting: Sitting[Options], place: int, laid: OnTable, end: AtEnd, *, anyone_out: bool
) -> Iterator[str]:
    options = sitting.options
    holds_cards = end.red_threes or end.black_threes or end.points
    yield from _of_points(options, end.points, "left over")
    if end.went_out:
        needed = books_needed(options, sitting.number)
        if any(laid.books[colour] < count for colour, count in needed.items()):
            yield f"Going out takes {needed_to_go_out(sitting)}."
        if holds_cards and len(sitting.sides[place]) == 1:
            yield "Whoever goes out has no cards left."
    # A hand's last red three can be laid just as the stock runs out.
    elif not holds_cards and (anyone_out or not laid.red_threes):
        yield "No cards are left over, and that is so only after going out."


def needed_to_go_out(sitting: Sitting[Options]) -> str:
    needed = books_needed(sitting.options, sitting.number)
    books = [counted(it, f"{sitting.glossary[colour]} book") for colour, it in needed.items() if it]
    return listed(books) if books else ""


def _of_points(options: Options, entered: int, where: str) -> Iterator[str]:
    step = gcd(*boxes.worths(options))
    if entered % step:
        yield f"Cards go in {step}s, so those {where} cannot make {entered:,}."


def _least_in(options: Options, colour: Colour) -> int:
    wilds = {"red": 0, "black": 1, "wild": BOOK_SIZE}[colour]
    return wilds * points(options, "2S") + (BOOK_SIZE - wilds) * points(options, "4S")


def _of_decks(sitting: Sitting[Options], entered: Counted, sides: Sides) -> Iterator[str]:
    options = sitting.options
    cards = all_cards(options, sitting.seats)
    others = [card for card in cards if not is_three(card)]
    threes = sum(card in RED_THREES for card in cards)  # Of each colour.
    wilds = sum(laid.books["black"] + BOOK_SIZE * laid.books["wild"] for laid, _ in sides)
    taken = {
        "red threes": (sum(laid.red_threes + end.red_threes for laid, end in sides), threes),
        "black threes": (sum(end.black_threes for _, end in sides), threes),
        "wilds in books": (wilds, sum(map(is_wild, cards))),
        "cards in books": (BOOK_SIZE * sum(sum(it.books.values()) for it, _ in sides), len(others)),
        "points in cards": (sum(a.points + b.points for a, b in sides), total(options, others)),
    }
    for worth, name in boxes.worths(options).items():
        keys = (f"laid_{worth}", f"left_{worth}")
        taken[name.lower()] = (
            sum(side.get(key, 0) for side in entered.sides for key in keys),
            sum(points(options, card) == worth for card in others),
        )
    for what, (count, most) in taken.items():
        if count > most:
            yield f"That makes {count:,} {what} in all, and the decks have only {most:,}."
