"""What the others at a table want of one player, shown above the cards until it is answered."""

from collections.abc import Collection
from typing import Any

from games.models import Status
from games.selectors import shared_devices, waits
from games.storage.snapshot import Player, Snapshot


def contents(table: Snapshot, user_id: int, sharers: Collection[Player] = ()) -> dict[str, Any]:
    """`sharers` are the players on this device, whose questions this page must announce too."""
    own = table.player_of(user_id)
    if own is None or table.status != Status.PLAYING:
        return {"table": table}
    last_round = waits.last_round_agreement(table)
    is_asked = table.last_round is None and own in last_round.awaited
    stand_in = waits.stand_in_question(table)
    is_under_way = bool(stand_in and stand_in.agreed)
    asked = shared_devices.asked(table, sharers)
    return {
        "table": table,
        "pass_to": [] if own in asked else asked,
        "may_deal_again": bool(table.deal and table.deal.may_be_known),
        "nudger": waits.nudger(table) if own.position == table.turn else None,
        "would_stop": last_round.agreed if is_asked else (),
        "absent": waits.awaited_person(table),
        "stand_in": stand_in if stand_in and _has_a_say(own, table, stand_in) else None,
        "again_in": waits.seconds_to_next_stage(table) if is_under_way else None,
    }


def _has_a_say(own: Player, table: Snapshot, question: waits.Agreement) -> bool:
    """Whether a proposal is waiting for this player's vote, or only for a final tap."""
    if not question.agreed or own.bot or own.position == table.turn:
        return False
    return own not in question.agreed or not question.awaited
