"""What web push needs: the site's key, and each browser's address."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone


class PushKey(models.Model):
    """The site's VAPID key. It is in the database, so all servers and every backup have it."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    private_pem = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_push_key")]

    def __str__(self) -> str:
        return "The site's push key"


class Subscription(models.Model):
    """One person in one browser. It lasts only as long as the session that made it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    made_at = models.DateTimeField(auto_now_add=True)
    # The service's last `Retry-After`, which holds for new messages too.
    busy_from = models.DateTimeField(null=True, blank=True)
    busy_until = models.DateTimeField(null=True, blank=True)
    refusal = models.TextField(blank=True, default="", help_text="Of the latest message.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "user"], name="one_subscription_a_browser")
        ]

    def __str__(self) -> str:
        return urlsplit(self.endpoint).hostname or ""

    def rest_left(self) -> timedelta:
        """The `Retry-After` still to wait.

        Zero if the clock went back: the message keeps its own delay.
        """
        now = timezone.now()
        if self.busy_from and self.busy_until and self.busy_from <= now < self.busy_until:
            return self.busy_until - now
        return timedelta()
