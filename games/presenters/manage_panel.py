"""What a player can do about a game besides playing it."""

from typing import Any

from django.urls import reverse

from accounts.http import SignedInRequest
from games.models import BotPace, Pause, Status
from games.presenters import invitation_links, rules_summary
from games.selectors import access, presence, waits
from games.storage.snapshot import Player, Snapshot
from hosting import links


def contents(request: SignedInRequest, table: Snapshot) -> dict[str, Any]:
    own = table.player_of(request.user.pk)
    in_play = table.status == Status.PLAYING
    has_vacancy = in_play and any(seat.vacated for seat in table.players)
    shown = {
        "table": table,
        "own": own,
        "in_play": in_play,
        "is_host": table.may_host(request.user.pk),
        "lobby": access.lobby_for(table, request.user),
        "has_vacancy": has_vacancy,
        "pause": Pause(table.paused).label if table.paused else "",
        "terms": rules_summary.of_table(table),
    }
    if not (own and in_play):
        return shown
    return shown | {
        "wait": _wait(request, table, own),
        "ways": _ways(request, table, has_vacancy),
        "bot_paces": BotPace.choices if any(player.bot for player in table.players) else [],
        "heirs": heirs(table, request.user.pk),
        "stopping": None if table.is_solo else _stopping(table, own),
    }


def heirs(table: Snapshot, user_id: int) -> list[Player]:
    """The players to whom this person could hand the host's role."""
    if table.host_id != user_id:
        return []
    return [player for player in table.players if player.user_id not in (None, user_id)]


def _ways(request: SignedInRequest, table: Snapshot, has_vacancy: bool) -> dict[str, Any] | None:
    if has_vacancy:
        return invitation_links.ways(request, table)
    # An invitation by name is to a seat, so a spectator needs the link.
    return invitation_links.ways(request, table) | {"friends": []} if table.spectators else None


def _stopping(table: Snapshot, own: Player) -> dict[str, Any] | None:
    """The state of the vote on stopping early. None in a round that is the last anyway."""
    assert table.deal
    if table.last_round is None and table.deal.number + 1 == table.rounds_in_all:
        return None
    agreement = waits.last_round_agreement(table)
    return {
        "settled": table.last_round is not None,
        "agreement": agreement,
        "has_agreed": own in agreement.agreed,
    }


def _wait(request: SignedInRequest, table: Snapshot, own: Player) -> dict[str, Any] | None:
    """The other person whom the table is waiting for, and what can be done about it."""
    player = waits.awaited_person(table)
    if player is None or player == own:
        return None
    assert player.user_id
    link = links.absolute(reverse("table", args=[table.id]), request)
    is_here = presence.is_here(table.id, player.user_id)
    agreement = waits.stand_in_question(table)
    return {
        "name": player.name,
        "is_here": is_here,
        "reachable": is_here or waits.can_be_reached(player.user_id),
        "nudged": waits.was_just_nudged(player.nudged_at),
        "message": f"{player.name}, it is your turn in {table.full_title}: {link}",
        "too_soon": not (table.pace or is_here or agreement),
        "again_in": waits.seconds_to_next_stage(table),
        "agreement": agreement,
        "may_agree": agreement and not own.bot and own not in agreement.agreed,
        "may_settle": agreement and agreement.agreed and not agreement.awaited,
    }
