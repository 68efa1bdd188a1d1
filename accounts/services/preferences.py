"""A person's preferences for the table page."""

from typing import Any

from accounts import signals
from accounts.models import User

FIELDS = [
    "easy_to_see",
    "read_aloud",
    "large_cards",
    "four_colours",
    "show_points",
    "explain_terms",
    "high_first",
    "confirm_discards",
    "sounds",
    "theme",
]


def choose(*, user: User, choices: dict[str, Any]) -> None:
    User.objects.filter(pk=user.pk).update(**choices)


def choose_picture(*, user: User, picture: str) -> None:
    if User.objects.filter(pk=user.pk).exclude(picture=picture).update(picture=picture):
        signals.send_on_commit(signals.picture_changed, user=user)
