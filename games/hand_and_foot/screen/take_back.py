"""Taking back one staged card, or one staged book, and leaving the rest set out."""

from dataclasses import replace

from games.hand_and_foot.rules.cards import rank_name
from games.hand_and_foot.screen.staged_plays import Staging
from games.rules.cards import name
from games.screens.cards import face
from games.screens.choices import Tap
from games.screens.partials import draw


def targets(staging: Staging) -> dict[str, Tap]:
    if (place := staging.opened) is None:
        return {}
    after = {
        **{f"back-{it}": staging.without_card(place, it) for it in staging.plays[place].cards},
        "back-book": staging.without_play(place),
        "back-none": replace(staging, opened=None),
    }
    return {target: Tap(staged=it.as_json()) for target, it in after.items()}


def sheet(staging: Staging) -> str:
    """The cards of the staged book that the player has tapped."""
    if staging.opened is None:
        return ""
    play = staging.plays[staging.opened]
    cards = [(card, name(card), face(card)) for card in play.cards]
    return draw("hand-and-foot/_take_back.html", rank=rank_name(play.rank), cards=cards)
