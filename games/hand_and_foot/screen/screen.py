"""The `Screen` implementation for Hand and Foot."""

from functools import lru_cache

from games.hand_and_foot.rules import advice, going_out
from games.hand_and_foot.rules.books import Book
from games.hand_and_foot.rules.going_out import Need
from games.hand_and_foot.rules.options import Options
from games.hand_and_foot.rules.scoring import Count, table_score
from games.hand_and_foot.rules.state import Side
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen import (
    books,
    lay_all,
    partner_question,
    pile_lift,
    prompts,
    stories,
    targets,
)
from games.hand_and_foot.screen.hand import hand
from games.hand_and_foot.screen.meanings import card_points, meanings
from games.hand_and_foot.screen.preview import preview
from games.rules.cards import Card, Cards
from games.rules.game import Json
from games.rules.glossary import Glossary
from games.rules.words import counted
from games.screens import parts
from games.screens.cards import GAP, face
from games.screens.choices import Choice, Preview
from games.screens.meanings import Meaning
from games.screens.partials import draw, joined, remembered
from games.screens.screen import REMEMBERED, Screen, Story

_holding = remembered("hand-and-foot/_hand_and_foot.html")
_worth = lru_cache(REMEMBERED)(table_score)
_pile_note = remembered("hand-and-foot/_pile_note.html")


class HandAndFootScreen(Screen[View]):
    classes = "hand-and-foot wilds"
    stylesheet = "hand-and-foot/table.css"
    more_stylesheets = ("hand-and-foot/books.css",)
    laid_name = "books"

    show = staticmethod(targets.show)
    instruction = staticmethod(stories.instruction)
    ending = staticmethod(stories.ending)
    verdict = staticmethod(stories.verdict)
    card_points = staticmethod(card_points)

    def meanings(self, options: Options) -> list[Meaning]:
        return meanings(options, self.glossary)

    def round_note(self, view: View) -> str:
        return prompts.round_note(view, self.glossary)

    def opening(self, view: View, names: tuple[str, ...]) -> str:
        return prompts.cut(view, names)

    def briefing(self, view: View, names: tuple[str, ...]) -> list[str]:
        return list(prompts.briefing(view, names, self.glossary))

    def holding(self, view: View, seat: int) -> str:
        held = view.hand_sizes[seat]
        return _holding(
            held=held, backs=parts.backs(held), foot=view.foot_sizes[seat], cut=seat in view.cut
        )

    def worth(self, view: View, side: int) -> int:
        cuts = sum([view.side_of(seat) == side for seat in view.cut])
        return _worth(view.options, view.sides[side]) + cuts * view.options.cut_bonus

    def laid(self, view: View, side: int, *, own: bool) -> str:
        melt = view.melt_of(side) if view.options.melt_steps else 0
        return books.side(view.sides[side], own, self.glossary, melt)

    def left_on_the_table(self, details: Count, side: int) -> str:
        laid = tuple(Book.of(rank, tuple(cards)) for rank, *cards in details["books"][side])
        return books.side(Side(laid), False, self.glossary) if laid else ""

    def piles(self, view: View) -> str:
        seated = view.seat is not None
        heaps = parts.stock(view.stock_size, seated=seated) + _pile(
            view.top, view.pile_size, view.options.wild_freezes, view.frozen_by, seated
        )
        if view.seat is None or view.turn != view.seat or view.drawn:
            return heaps
        why_not = pile_lift.why_not(view)
        note = why_not or f"You can take the pile: {counted(view.pile_reach, 'card')}."
        return heaps + _pile_note(note=self.glossary.say(note), refused=bool(why_not))

    def hand(self, view: View) -> str:
        return hand(view.hand)

    def fresh(self, view: View) -> Cards:
        return view.fresh

    def goal(self, view: View, names: tuple[str, ...]) -> str:
        needs = going_out.checklist(view)
        if advice.must_answer(view):  # The viewer is the partner who has been asked.
            needs = tuple([need for need in needs if need.what != "yes"])
        return _checklist(
            needs,
            names,
            not view.in_foot,
            view.options.out_by_laying,
            self.glossary,
        )

    def buttons(self, view: View) -> str:
        offered = (
            ("lay-all", "Lay all that fit", view.drawn and lay_all.plays(view)),
            ("undo", "Undo", view.lays and advice.can_undo(view)),
        )
        own = [parts.target_button(it, label) for it, label, shown in offered if shown]
        return joined([*own, partner_question.buttons(view)])

    def prompt(self, view: View) -> str:
        return prompts.prompt(view, self.glossary)

    def question(self, view: View) -> str:
        return partner_question.QUESTION

    def preview(self, view: View, choice: Choice) -> Preview:
        return preview(view, choice, self.glossary)

    def story(self, event: Json, mover: str) -> Story:
        return stories.story(event, mover, self.glossary)

    def moment(self, event: Json) -> str:
        return stories.moment(event, self.glossary)


@lru_cache(REMEMBERED)
def _pile(top: Card | None, size: int, may_freeze: bool, wild: Card | None, seated: bool) -> str:
    showing = face(top) if top else GAP
    if may_freeze:
        showing = draw(
            "hand-and-foot/_frozen_pile.html",
            top="" if wild and top == wild else showing,
            wild=wild and face(wild),
        )
    note = counted(size, "card") if top else "empty"
    return parts.heap("pile", showing, "Frozen" if wild else "Pile", note, seated=seated, size=size)


@lru_cache(REMEMBERED)
def _checklist(
    needs: tuple[Need, ...],
    names: tuple[str, ...],
    has_foot: bool,
    by_laying: bool,
    glossary: Glossary,
) -> str:
    rows = [(_what(it, glossary), it.needed > 1, _partner(it, names), it.met) for it in needs]
    return draw(
        "hand-and-foot/_checklist.html",
        needs=rows,
        foot=has_foot,
        by_laying=by_laying,
        one_partner=len({partner for _, _, partner, _ in rows if partner}) == 1,
    )


def _partner(need: Need, names: tuple[str, ...]) -> str:
    return "" if need.seat is None or need.what == "foot" else names[need.seat]


def _what(need: Need, glossary: Glossary) -> str:
    if need.what == "yes":
        return "yes"
    if need.seat is not None:
        return "your foot" if need.what == "foot" else "foot"
    if need.needed == 1:
        return f"{glossary[need.what]} book"
    return f"{min(need.have, need.needed)} of {need.needed} {glossary[need.what]}"
