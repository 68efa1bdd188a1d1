"""A round and its moves. The seed and the moves are the truth; the state is a cache."""

from django.conf import settings
from django.db import models

from games.models.table import Table


class RoundQuerySet(models.QuerySet["Round"]):
    def finished(self) -> "RoundQuerySet":
        return self.exclude(ended_at=None)


class Round(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    commitment = models.CharField(max_length=64)
    first_version = models.PositiveIntegerField(help_text="The table's version at the deal.")
    started_at = models.DateTimeField(auto_now_add=True)
    may_be_known = models.BooleanField(
        default=False, db_default=False, help_text="After a restore, so it can be dealt again."
    )

    ended_at = models.DateTimeField(null=True, blank=True)
    scores = models.JSONField(null=True, blank=True, help_text="By side.")
    details = models.JSONField(null=True, blank=True, help_text="How the scores were made.")

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["table_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number + 1} of table {self.table_id}"


class RoundSecret(models.Model):
    """A round's seed and state, which reveal every card.

    The admin never registers it, and no relation leads here from another model, so no query string
    can filter by it.
    """

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64)
    state = models.TextField()  # JSON that the database never needs to parse.
    shape = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Secret {self.pk}"


class Move(models.Model):
    """A move. Rows are append-only and wholly public: a move names only cards that everyone saw."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    data = models.JSONField(help_text="As in a record.")
    event = models.JSONField(help_text="What everyone saw it do.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who held the seat.",
    )
    bot = models.CharField(max_length=16, blank=True, help_text="Its level, if a bot moved.")
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return f"Move {self.number + 1}"
