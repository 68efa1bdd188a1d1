"""The question before a move that puts the first wild in a book and cannot be undone."""

from games.hand_and_foot.rules import checks
from games.hand_and_foot.rules.cards import rank_name
from games.hand_and_foot.rules.view import View
from games.rules.glossary import Phrase
from games.rules.words import listed
from games.screens.choices import Question


def question(view: View, after: checks.Staged, *, taking: bool) -> Question | None:
    """`after` is where the lay-down, or the taking of the pile, would leave the player."""
    ranks = [
        rank_name(book.rank)
        for book, grown in zip(view.books, after.books, strict=False)
        if grown.wilds and not book.wilds
    ]
    has_undo = view.options.undo and view.undos < checks.MOST_UNDOS
    if not ranks or (has_undo and after.hand and not taking):
        return None
    if len(ranks) == 1:
        text = Phrase(
            f"That puts the first wild in your book of {ranks[0]}, which makes it $black. "
            "It cannot be undone. Go ahead?"
        )
    else:
        text = Phrase(
            f"That puts the first wild in your books of {listed(ranks)}, which makes them $black. "
            "It cannot be undone. Go ahead?"
        )
    return Question(text, "Take the pile" if taking else "Lay")
