"""Moves, with their reasons."""

from games.bots.bot import Decision
from games.hand_and_foot.rules import checks
from games.hand_and_foot.rules.books import Plays
from games.hand_and_foot.rules.cards import is_wild, rank_name
from games.hand_and_foot.rules.going_out import may_go_out
from games.hand_and_foot.rules.view import View
from games.rules.cards import Card, name
from games.rules.glossary import Phrase
from games.rules.words import counted, listed, spelled

# Plays named in a reason. The page shows the cards, and a longer list is hard to follow.
MOST_PLAYS_TOLD = 3


def draw(view: View, because: str) -> Decision:
    return Decision(
        {"seat": view.seat, "type": "draw"}, f"Draw {spelled(view.draw)} cards: {because}."
    )


def discard(view: View, card: Card, because: str) -> Decision:
    if len(view.hand) == 1:
        because = "that takes you out" if view.in_foot else "then you pick up your foot"
    move = {"seat": view.seat, "type": "discard", "card": card}
    return Decision(move, f"Discard the {name(card)}: {because}.")


def take_pile(view: View, plays: Plays, because: str) -> Decision:
    move = {"seat": view.seat, "type": "take_pile", "plays": [play.as_json() for play in plays]}
    how = "with" if len(plays) == 1 else "in a $melt of"
    reason = f"Take the pile, playing its top card {how} {_ranks(plays)}: {because}."
    return Decision(move, Phrase(reason))


def lay(view: View, plays: Plays) -> Decision:
    move = {"seat": view.seat, "type": "lay", "plays": [play.as_json() for play in plays]}
    return Decision(move, Phrase(f"Lay {_laid(plays)}: {_gain(view, plays)}."))


def ask(view: View) -> Decision:
    reason = "Ask your partner: with a yes you can go out in this turn."
    return Decision({"seat": view.seat, "type": "ask"}, reason)


def answer(view: View, because: str, *, yes: bool) -> Decision:
    move = {"seat": view.seat, "type": "answer", "yes": yes}
    return Decision(move, f"Say {'yes' if yes else 'no'}: {because}.")


def _ranks(plays: Plays) -> str:
    return listed(list(dict.fromkeys(rank_name(play.rank) for play in plays)))


def _laid(plays: Plays) -> str:
    if len(plays) > MOST_PLAYS_TOLD:
        return f"{sum(len(play.cards) for play in plays)} cards in {len(plays)} books"
    parts = []
    for play in plays:
        wilds = sum(map(is_wild, play.cards))
        naturals = len(play.cards) - wilds
        rank = rank_name(play.rank)
        if naturals:
            these = (
                f"{naturals} {rank}"
                if naturals > 1
                else f"the {name(min(play.cards, key=is_wild))}"
            )
            parts.append(f"{these} with {counted(wilds, 'wild')}" if wilds else these)
        else:
            where = "in a new book" if play.to == "new" else f"on the {rank}"
            parts.append(f"{counted(wilds, 'wild')} {where}")
    return listed(parts)


def _gain(view: View, plays: Plays) -> str:
    """Describe the gain, as a fragment of a `Phrase` pattern."""
    staged = checks.check_partial(view, plays)
    closed = [book for book in staged.books if book.closed]
    if not view.books:
        return f"that makes {staged.points}, enough for the $melt of {view.melt}"
    if len(staged.hand) <= 1 and may_go_out(view, staged.books):
        return "then you can go out" if staged.hand else "that takes you out"
    if len(staged.hand) <= 1:
        return "that gets you to your foot"
    if newly := len(closed) - sum(book.closed for book in view.books):
        return f"that closes {counted(newly, 'book')}"
    return "cards on the table count for you, and cards in the hand against you"
