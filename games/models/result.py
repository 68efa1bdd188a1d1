"""What a finished game comes to for each person. Profiles and tallies read these rows."""

from django.conf import settings
from django.db import models

from games.models.table import Table

FORMER_PLAYER = "A former player"


class GameResult(models.Model):
    """A game's result: one for each person who held a seat, and one for a credited bot."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    position = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="results"
    )
    bot_name = models.CharField(max_length=32, blank=True)

    total = models.IntegerField(help_text="The side's final score.")
    credited = models.BooleanField(help_text="Held the seat for most of its moves.")
    won = models.BooleanField(help_text="Credited, on a winning side.")
    left = models.BooleanField(help_text="Gave up the seat before the end.")
    best_round = models.IntegerField(null=True, blank=True, help_text="Of the rounds they held.")
    rounds_won = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["table_id", "position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_result_a_user"),
            models.UniqueConstraint(
                fields=["table", "position"],
                condition=models.Q(credited=True),
                name="one_credit_a_seat",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} at table {self.table_id}"

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.bot_name or FORMER_PLAYER
