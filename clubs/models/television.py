"""A night's page for the room's television: its secret link, and the game's clock."""

import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models.night import Night

# Typed with a remote control: one case, no digits, and no letters that look alike. 52 bits.
LETTERS = "abcdefghjkmnpqrstwxyz"
TOKEN_LENGTH = 12
LASTS_AFTER = timedelta(days=7)
MOST_MINUTES = 600


def new_token() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(TOKEN_LENGTH))


class Television(models.Model):
    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="television")
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    clock_minutes = models.PositiveSmallIntegerField(default=45)
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_game = models.PositiveBigIntegerField(default=0, help_text="The id of its sitting.")

    def __str__(self) -> str:
        return f"The television of night {self.night_id}"

    def get_absolute_url(self) -> str:
        groups = (self.token[at : at + 4] for at in range(0, TOKEN_LENGTH, 4))
        return reverse("television", args=["-".join(groups)])

    @property
    def is_current(self) -> bool:
        """Whether its link still works."""
        last_day = self.night.starts_at + timedelta(days=self.night.days - 1)
        return not self.night.club.closed_at and timezone.now() < last_day + LASTS_AFTER

    @property
    def time_left(self) -> timedelta | None:
        """None with no clock. It goes when the next game is dealt, or the night ends."""
        if self.clock_ends_at is None or self.night.is_over:
            return None
        latest = self.night.sittings.exclude(dealt_at=None).last()
        if latest is None or latest.pk != self.clock_game:
            return None
        return max(self.clock_ends_at - timezone.now(), timedelta())
