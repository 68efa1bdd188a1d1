"""The answer to a selection: its targets, the staged books, and a line of guidance."""

from dataclasses import replace

from games.hand_and_foot.rules import advice
from games.hand_and_foot.rules.books import Play
from games.hand_and_foot.rules.cards import WILD_RANK, is_three, is_wild, rank_name
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen import books, plain_discard, take_back, targets
from games.hand_and_foot.screen.staged_plays import LEFT, LIFTED, Staging
from games.rules.cards import Cards, name
from games.rules.glossary import USUAL, Glossary, Phrase, sentences
from games.rules.moves import take_from
from games.rules.words import counted
from games.screens.cards import face, index
from games.screens.choices import Choice, Preview, Tap
from games.screens.partials import joined, remembered
from games.screens.parts import target_button

_staging = remembered("hand-and-foot/_staged_controls.html")


def preview(view: View, choice: Choice, glossary: Glossary = USUAL) -> Preview:
    (staging, note), selected = Staging.read(choice.staged).settled(view), choice.selected
    if selected:
        staging = replace(staging, opened=None)
    take_from(view.hand, staging.held + selected)
    on_books = targets.on_books(view, staging, selected)
    actions = on_books | targets.elsewhere(view, staging, selected)
    has_place = any(action.lit for action in on_books.values())
    return Preview(
        targets=actions,
        say=_say(view, staging, selected, actions, has_place),
        note=note,
        staged=staging.as_json(),
        held=staging.held,
        suggested=() if selected or staging.plays else plain_discard.suggested(view),
        suggestion_yields=True,
        parts={
            "staged": _staged_books(view, staging),
            "staging": joined([_controls(view, staging, glossary), take_back.sheet(staging)]),
        },
    )


def _say(
    view: View, staging: Staging, selected: Cards, actions: dict[str, Tap], has_place: bool
) -> str:
    if view.asker is not None:
        return ""
    if view.top and staging.top == LIFTED:
        if selected and not has_place:
            why_not = advice.why_no_target(view, selected, taking=True) or actions["new"].refused
            return sentences(why_not, "Change your choice, or tap “Put back”.")
        company = "" if has_place else "choose cards to go with it, and "
        return f"To play the {name(view.top)}, {company}tap a glowing book."
    if selected:
        return _about_selection(view, staging, selected, actions, has_place)
    if not staging.plays or not (view.drawn or staging.taking) or view.turn != view.seat:
        return ""
    if actions["commit"].lit:
        more = "" if _goes_out(view, staging) else ", or add more cards first"
        return Phrase(f"Ready. Tap “{_commit_label(view, staging).pattern}”{more}.")
    if "ask" in actions and actions["ask"].lit:
        return "To lay these and go out, first ask your partner."
    return sentences(actions["commit"].refused, "Add more cards, or put them back.")


def _about_selection(
    view: View, staging: Staging, selected: Cards, actions: dict[str, Tap], has_place: bool
) -> str:
    if view.turn != view.seat or not (view.drawn or staging.taking):
        return ""
    may_discard = view.drawn and actions["pile"].lit
    if has_place and view.in_foot and len(selected) == len(view.hand) and view.drawn:
        last = "your last card" if len(selected) == 1 else "your last cards"
        return f"Tap a glowing book to lay {last} and go out!"
    if may_discard and has_place:
        return "Tap a glowing book, or the pile to discard."
    if may_discard and len(view.hand) == 1:
        then = "go out!" if view.in_foot else "pick up your foot."
        return f"Tap the pile to discard your last card and {then}"
    if may_discard and is_three(selected[0]):
        return f"Tap the pile to discard the {name(selected[0])}."
    if may_discard:
        return "Tap the pile to discard it, or choose more cards."
    if {target for target, action in actions.items() if action.lit} - {"commit", "ask"} == {"new"}:
        return "Tap “New book” to start a book with these."
    if has_place:
        return "Tap a glowing book to play there."
    return advice.why_no_target(view, selected, staging.plays, taking=staging.taking) or (
        advice.why_not_lay(view, advice.targets(view, selected)[:1]) or ""
    )


def _staged_books(view: View, staging: Staging) -> str:
    top = (view.top,) if view.top and staging.taking else ()
    tiles = [
        _staged_book(at, play, play.cards if at else top + play.cards)
        for at, play in enumerate(staging.plays)
    ]
    return joined([*tiles, face(view.top) if view.top and staging.top == LIFTED else ""])


def _staged_book(place: int, play: Play, cards: Cards) -> str:
    wilds = sum(map(is_wild, cards))
    where = "a new book" if play.to == "new" else f"the {play.to} book"
    count = f"{len(cards)}/7" if play.to == "new" else f"+{len(cards)}"
    # Wilds alone do not show which rank's book they are for.
    is_unclear = wilds == len(cards) and play.rank != WILD_RANK
    return books.tile(
        cards,
        kind="staged",
        count=f"on {index(play.rank)}" if is_unclear else count,
        added=wilds if is_unclear and wilds > 1 else 0,
        label=f"Set out for {where} of {rank_name(play.rank)}: "
        f"{counted(len(cards), 'card')}, {counted(wilds, 'wild')}",
        target=targets.staged_target(place),
    )


def _controls(view: View, staging: Staging, glossary: Glossary) -> str:
    if staging == Staging():
        return ""
    put_back = target_button("put-back", "Put back")
    if staging.top == LIFTED:
        return put_back
    return _staging(
        melt=view.melt if view.melt_needed else 0,
        points=staging.check(view).points if view.melt_needed else 0,
        commit=target_button("commit", glossary.say(_commit_label(view, staging))),
        put_back=put_back,
    )


def _commit_label(view: View, staging: Staging) -> Phrase:
    if staging.top != LEFT:
        return Phrase("Take the pile")
    if _goes_out(view, staging):
        return Phrase("Go out")
    return Phrase("Lay them" if view.books else "Lay the $melt")


def _goes_out(view: View, staging: Staging) -> bool:
    """Whether laying what is staged ends the round, with no discard."""
    if not view.in_foot or len(staging.held) < len(view.hand):
        return False
    return advice.why_not_lay(view, staging.plays) is None
