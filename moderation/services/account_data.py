"""Every app's part in downloading and deleting an account. This app alone may import them all."""

from typing import Any

from accounts.models import User
from clubs.services import announcements, departures, pads
from clubs.services import own_data as clubs
from clubs.services.championships import entries
from clubs.services.nights import member_changes as nights
from daily.services import own_data as daily
from games.selectors import own_data as games
from games.services import account_changes, solo
from moderation.services import own_data as moderation
from notifications.services import own_data as notifications
from scorepad.services import own_data as scorepad


def export(user: User) -> dict[str, Any]:
    return {
        **notifications.export(user=user),
        **games.export(user=user),
        **scorepad.export(user=user),
        **clubs.export(user=user),
        **nights.export(user=user),
        **entries.export(user=user),
        **daily.export(user=user),
        **moderation.export(user=user),
    }


def forget(user: User) -> None:
    """Runs with the account and its clubs locked, before its row goes and the rest cascades."""
    solo.forget_all(user=user)  # First, while the seats still say whose.
    account_changes.give_up_seats(user=user)
    scorepad.forget(user=user)
    announcements.forget(user=user)
    nights.forget(user=user)
    pads.forget(user=user)
    departures.forget(user=user)  # Last: the two above find the person by their places in clubs.
