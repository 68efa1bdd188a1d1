"""People who have to do with a table without holding a seat."""

from django.conf import settings
from django.db import models

from games.models.table import Table

LONGEST_REASON = 200


class Invitation(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_invitation_a_user")
        ]

    def __str__(self) -> str:
        return f"{self.user} to table {self.table_id}"


class LapsedInvitation(models.Model):
    """An invitation still open when the table started or ended. Its link says what happened."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="lapsed", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_lapse_a_user")]

    def __str__(self) -> str:
        return f"{self.user} to table {self.table_id}"


class Watcher(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="watchers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_watch_a_user")]

    def __str__(self) -> str:
        return f"{self.user} at table {self.table_id}"


class Removal(models.Model):
    """Someone whom the host, an organiser or a moderator has removed, and who may not rejoin."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="removals", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=LONGEST_REASON, blank=True, help_text="The host's words.")
    by_organiser = models.BooleanField(
        default=False, db_default=False, help_text="So the host cannot undo it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_removal_a_user")]

    def __str__(self) -> str:
        return f"{self.user} from table {self.table_id}"
