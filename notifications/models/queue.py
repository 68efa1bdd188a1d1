"""Messages waiting to be sent."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from notifications.models.choices import Channel, Kind


class Queued(models.Model):
    """A sender takes a row by setting its lease and putting `due_at` off until the lease ends."""

    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When `due_at` was chosen. If that is in the future, the clock has been set back.
    timed_at = models.DateTimeField(default=timezone.now, db_index=True)
    lease = models.UUIDField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Call(Queued):
    """A queued notification that calls a player back to a table."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    channel = models.CharField(max_length=4, choices=Channel)
    kind = models.CharField(max_length=10, choices=Kind)
    topic = models.CharField(max_length=100)
    title = models.TextField()
    body = models.TextField()
    path = models.TextField()
    about = models.TextField(blank=True, default="", help_text="The game, for a mail's subject.")
    once = models.TextField(blank=True, default="", help_text="See `Mailed`.")
    done_with = models.JSONField(default=list, help_text="Ids of devices that need no retry.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "topic", "channel"], name="one_call_a_topic")
        ]

    def __str__(self) -> str:
        return self.title


class Letter(Queued):
    """A queued mail, such as a password reset. It can hold a secret, so no admin page shows it."""

    recipient = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    topic = models.CharField(max_length=100, blank=True, default="", help_text="To withdraw it by.")
    stop_link = models.TextField(blank=True, default="", help_text="For one-click unsubscribing.")

    def __str__(self) -> str:
        return self.subject
