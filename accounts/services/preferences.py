"""How a person likes the table."""

from typing import Any

from accounts.models import User

FIELDS = ["large_cards", "four_colours", "high_first", "confirm_discards", "sounds", "theme"]


def choose(*, user: User, choices: dict[str, Any]) -> None:
    User.objects.filter(pk=user.pk).update(**choices)
