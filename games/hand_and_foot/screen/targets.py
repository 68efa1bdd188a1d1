"""What a tap on each target would do. Every refusal of a move comes from the rules' own checks."""

from dataclasses import replace

from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.books import Play, find
from games.hand_and_foot.rules.cards import WILD_RANK, is_wild, rank_name
from games.hand_and_foot.rules.moves import read_plays
from games.hand_and_foot.rules.view import View
from games.hand_and_foot.screen import clean_books, lay_all, partner_question, pile_lift, take_back
from games.hand_and_foot.screen.books import book_target
from games.hand_and_foot.screen.staged_plays import LEFT, LIFTED, PLACED, Staging
from games.rules.cards import Card, Cards, name
from games.rules.game import IllegalMove, Json
from games.screens.choices import Choice, Question, Tap, attempt


def staged_target(place: int) -> str:
    return f"staged-{place}"


def on_books(view: View, staging: Staging, selected: Cards) -> dict[str, Tap]:
    """For a new book, each book on the table, and each staged one."""
    return {
        target: attempt(_lay, view, staging, target, play, joining)
        for target, (play, joining) in _plays(view, staging, selected).items()
    }


def elsewhere(view: View, staging: Staging, selected: Cards) -> dict[str, Tap]:
    return {
        "stock": attempt(_draw, view, staging),
        "pile": attempt(_discard if view.drawn else _lift, view, staging, selected),
        "commit": attempt(_commit, view, staging),
        "undo": attempt(_undo, view, staging),
        "lay-all": attempt(lay_all.tap, view, staging),
        "put-back": Tap(),
        **take_back.targets(staging),
        **partner_question.targets(view, staging),
    }


def show(view: View, move: Json) -> tuple[Choice, str]:
    match move["type"]:
        case "draw":
            return Choice(), "stock"
        case "undo" | "ask":
            return Choice(), move["type"]
        case "answer":
            return Choice(), "yes" if move["yes"] else "no"
        case "discard":
            return Choice((move["card"],)), "pile"
    staging = Staging(read_plays(move["plays"]), LEFT if move["type"] == "lay" else PLACED)
    if view.books and not staging.taking and len(staging.plays) == 1:
        for target, (play, _) in reversed(_plays(view, Staging(), staging.held).items()):
            if (play,) == staging.plays:
                return Choice(play.cards), target
    return Choice(staged=staging.as_json()), "commit"


def _plays(view: View, staging: Staging, cards: Cards) -> dict[str, tuple[Play, int | None]]:
    """By target: the play that these cards would make, and the staged play that they would join."""
    with_top = (view.top, *cards) if view.top and staging.top == LIFTED else cards
    rank = next((card[0] for card in with_top if not is_wild(card)), WILD_RANK)
    found: dict[str, tuple[Play, int | None]] = {"new": (Play("new", rank, cards), None)}
    places = {(play.to, play.rank): at for at, play in enumerate(staging.plays)}
    for at, book in enumerate(view.books):
        to = "closed" if book.closed else "open"
        found[book_target(at)] = Play(to, book.rank, cards), places.get((to, book.rank))
    for at, play in enumerate(staging.plays):
        found[staged_target(at)] = replace(play, cards=cards), at
    return found


def _lay(view: View, staging: Staging, target: str, play: Play, joining: int | None) -> Tap:
    is_staged = joining is not None and target == staged_target(joining)
    if not play.cards and staging.top != LIFTED:
        if is_staged:
            return Tap(staged=replace(staging, opened=joining).as_json())
        raise IllegalMove("First tap the cards in your hand, and then the book that they go on.")
    if play.to == "closed" and not is_staged:
        _check_newest(view, staging if joining is None else Staging(), target, play.rank)
    grown = staging.with_play(play, joining=joining)
    if view.books and staging == Staging() and not _needs_company(view, grown):
        return replace(_commit(view, grown), takes_cards=True)
    grown.check(view, play.rank)
    return Tap(staged=grown.as_json(), lit=True, takes_cards=True)


def _check_newest(view: View, staging: Staging, target: str, rank: str) -> None:
    """Refuse an older closed book: a play names only a rank, and goes to its newest book."""
    newest = find(staging.check(view, rank).books, rank, closed=True)
    if newest is not None and target != book_target(newest):
        raise IllegalMove(f"Only the newest closed book of {rank_name(rank)} takes more cards.")


def _needs_company(view: View, staging: Staging) -> bool:
    """Whether the staging needs another play to be legal, as when going out with no discard."""
    return (
        not view.options.final_discard
        and len(staging.held) < len(view.hand)
        and advice.fits(view, staging.plays)
        and advice.why_not_lay(view, staging.plays) is not None
    )


def _commit(view: View, staging: Staging) -> Tap:
    if staging.top == LIFTED:
        raise IllegalMove("First tap the book that the top card goes on.")
    after = checks.check_whole(view, staging.plays, taking=staging.taking)
    return Tap(
        move=staging.as_move(),
        question=clean_books.question(view, after, taking=staging.taking),
        lit=True,
        # With a card chosen, one tap too many on the pile would discard it.
        skips_suggestion=staging.taking,
    )


def _draw(view: View, staging: Staging) -> Tap:
    checks.check_draw(view)
    instead = Question("You were taking the pile. Draw from the stock instead?", "Draw")
    return Tap(
        move={"type": "draw"},
        question=None if staging.top == LEFT else instead,
        staged=staging.without_top().settled(view)[0].as_json(),
        keeps_selection=True,
        lit=staging.top == LEFT,
        gives_cards=True,
    )


def _lift(view: View, staging: Staging, selected: Cards) -> Tap:
    """Pick up the pile's top card, and place it at once if there is only one place for it."""
    if staging.top != LEFT:
        return replace(_commit(view, staging), lit=False)
    pile_lift.check_meant(view, selected)
    lifted = Staging(staging.plays, LIFTED)
    places = [action for action in on_books(view, lifted, selected).values() if action.lit]
    # A wild might yet be joined by a pair from the hand, so it waits to be placed.
    is_plain = len(places) == 1 and (selected or not is_wild(checks.check_pile(view)))
    if is_plain and not pile_lift.dirtied(view, staging, Staging.read(places[0].staged)):
        return replace(places[0], lifted=lifted.as_json())
    raised = lifted.as_json()
    return Tap(staged=raised, lifted=raised, keeps_selection=True, lit=True, takes_cards=True)


def _discard(view: View, staging: Staging, selected: Cards) -> Tap:
    checks.check_partial(view, ())
    if len(selected) != 1:
        raise IllegalMove("To discard, choose exactly one card and then tap the pile.")
    (card,) = selected
    checks.check_discard(view, card)
    return Tap(
        move={"type": "discard", "card": card},
        staged=staging.as_json(),
        question=_second_thought(view, staging, card),
        lit=True,
        takes_cards=True,
    )


def _second_thought(view: View, staging: Staging, card: Card) -> Question | None:
    if staging.plays and not advice.why_not_lay(view, staging.plays):
        return Question("You have not laid the cards that you set out. Discard anyway?", "Discard")
    if view.in_foot and len(view.hand) == 1:
        return None
    if is_wild(card):
        return Question(f"The {name(card)} is wild. Discard it?", "Discard", optional=True)
    if advice.is_playable(view, card):
        return Question(f"You could lay the {name(card)}. Discard it?", "Discard", optional=True)
    return None


def _undo(view: View, staging: Staging) -> Tap:
    checks.check_undo(view)
    return Tap(move={"type": "undo"}, staged=staging.as_json())
