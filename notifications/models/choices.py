"""What a person can be told, by which means, and what they have turned off."""

from django.conf import settings
from django.db import models


class Kind(models.TextChoices):
    TURN = "turn", "It is my turn"
    NUDGE = "nudge", "Someone nudges me"
    INVITATION = "invitation", "I am invited to a table, or my club has news"
    GAME_OVER = "game_over", "A game ends"
    DAILY = "daily", "My daily deal reminder is due, if I have set one"


class Channel(models.TextChoices):
    PUSH = "push", "On my devices"
    MAIL = "mail", "By email"


class Silence(models.Model):
    """One kind of message, turned off on one channel."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    channel = models.CharField(max_length=4, choices=Channel)
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "channel", "kind"], name="one_silence_a_kind")
        ]

    def __str__(self) -> str:
        return f"No {self.kind} by {self.channel}"
