"""What is remembered of mail that has left the queue."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Mailed(models.Model):
    """A record that a call with this key was mailed, so that no duplicate on its topic is."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=100)
    once = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "topic", "once"], name="one_mail_a_key")
        ]

    def __str__(self) -> str:
        return f"{self.topic}, {self.once}"


class MailFailure(models.Model):
    """Why the latest mail did not go. It names no address, and the next mail to go removes it."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    reason = models.TextField()
    stops_all = models.BooleanField(help_text="False if the fault lay with that one mail.")
    failed_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_mail_failure")]

    def __str__(self) -> str:
        return self.reason
