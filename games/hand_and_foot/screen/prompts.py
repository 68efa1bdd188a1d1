"""What to do next, and what this round asks for, in sentences."""

from collections.abc import Iterator

from games.hand_and_foot.rules import advice, going_out
from games.hand_and_foot.rules.options import CARDS_DRAWN
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen import partner_question, pile_lift
from games.hand_and_foot.screen.staged_plays import Staging
from games.rules.glossary import Glossary
from games.rules.words import counted, listed, spelled

Names = tuple[str, ...]


def prompt(view: View, glossary: Glossary) -> str:
    if advice.must_answer(view):
        return "Answer yes or no."
    if not view.drawn:
        return _before_drawing(view)
    if view.in_foot and len(view.hand) == 1:
        return "Discard your last card to go out!"
    said = "" if view.answer is None else f"Your partner said {'yes' if view.answer else 'no'}. "
    return said + _after_drawing(view, glossary)


def round_note(view: View, glossary: Glossary) -> str:
    """The note on this round. A spectator is shown no melt where that depends on the score."""
    is_by_score = view.options.melt_steps and view.seat is None
    melt = f"{glossary['Melt']} {'by score' if is_by_score else view.melt}"
    return melt if view.options.draw == CARDS_DRAWN else f"{melt}, draw {view.draw}"


def cut(view: View, names: Names) -> str:
    if not view.cut:
        return ""
    each = " each" if len(view.cut) > 1 else ""
    cutters = listed([names[seat] for seat in view.cut])
    return f"{cutters} cut exactly, for {counted(view.options.cut_bonus, 'point')}{each}."


def briefing(view: View, names: Names, glossary: Glossary) -> Iterator[str]:
    options, melt = view.options, glossary["melt"]
    if options.melt_steps:
        for side in range(len(view.sides)):
            who = listed([it for seat, it in enumerate(names) if view.side_of(seat) == side])
            yield f"The {melt} for {who} is {view.melt_of(side)}."
    else:
        yield f"The {melt} is {view.melt}."
    yield f"A draw is {spelled(view.draw)} cards."
    if view.pile_min > 1:
        yield f"The pile can be taken once it holds {view.pile_min} cards."
    if view.pile_take:
        yield f"Taking the pile gives at most {counted(view.pile_take, 'card')}."
    needed = going_out.books_needed(options, view.number).items()
    if books := [counted(count, f"{glossary[colour]} book") for colour, count in needed if count]:
        yield f"Going out needs {listed(books)}."
    if options.cut_bonus:
        yield cut(view, names) or "Nobody cut exactly."


def _before_drawing(view: View) -> str:
    pile = "" if pile_lift.why_not(view) else ", or take the pile"
    if advice.draw_ends_round(view):
        return f"The stock has too few cards. Tap it to end the round{pile}."
    count = "" if view.options.draw == CARDS_DRAWN else f" {spelled(view.draw)} cards"
    return f"Tap the stock to draw{count}{pile}."


def _after_drawing(view: View, glossary: Glossary) -> str:
    if view.melt_needed:
        return f"Set out books worth {view.melt} for the {glossary['melt']}, or discard a card."
    if (
        view.in_foot
        and view.options.must_ask
        and partner_question.is_all_that_is_left(view, Staging())
    ):
        return "Lay or discard. To go out, first ask your partner."
    if view.in_foot and not view.options.final_discard and going_out.may_go_out(view):
        if view.options.out_by_laying:
            return "Lay every card to go out, or discard and play on."
        return "To go out, lay every card, or all but a discard."
    return "Choose cards to lay, or one to discard."
