"""Who sits where, and who has sat there."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts import pictures
from games.models.table import Table


class Seat(models.Model):
    """A seat, held by a person, by a bot, or by a person with a bot standing in."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The level that plays this seat.")
    bot_name = models.CharField(max_length=32, blank=True)
    vacated = models.BooleanField(default=False, help_text="Left for good: free to take over.")

    seen_rounds = models.PositiveSmallIntegerField(default=0, help_text="Results dismissed.")
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="Turns missed in a row.")
    nudged_at = models.DateTimeField(null=True, blank=True)
    nudged_by = models.BigIntegerField(null=True, blank=True, help_text="A user's id.")
    voted_at = models.DateTimeField(
        null=True, blank=True, help_text="When this player agreed to a stand-in for another."
    )
    last_round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The round after which this player would stop."
    )

    total = models.IntegerField(null=True, blank=True, help_text="The side's final score.")
    won = models.BooleanField(default=False)
    # Denormalised from the table, so that the home page need not scan all a player's games.
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["table_id", "position"]
        indexes = [models.Index(fields=["user", "ended_at"], name="seat_of_user")]
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.bot_name

    @property
    def picture(self) -> str:
        return self.user.picture_key if self.user else pictures.of_bot(self.bot_name)


class Tenure(models.Model):
    """Someone who has held a seat in play, and so has seen its cards."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tenures")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tenures"
    )
    began_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # The same span in table versions, which a change of the clock cannot disturb.
    first_version = models.PositiveIntegerField(default=0)
    end_version = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.user or 'A deleted account'} from {timezone.localdate(self.began_at)}"
