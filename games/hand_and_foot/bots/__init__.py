"""Bots for Hand and Foot."""

from games.bots.bot import Bots
from games.hand_and_foot.bots import easy, steady
from games.hand_and_foot.bots.hints.reasons import explain
from games.hand_and_foot.bots.strong import turn as strong
from games.hand_and_foot.rules.view import View
from games.rules.game import Json


def plain_move(view: View) -> Json:
    if view.asker is not None:
        return {"seat": view.seat, "type": "answer", "yes": True}
    if view.drawn:
        return steady.discard(view).move
    return {"seat": view.seat, "type": "draw"}


BOTS = Bots(
    levels={"easy": easy.decide, "steady": steady.decide, "strong": strong.decide},
    plain_move=plain_move,
    explain=explain,
)
