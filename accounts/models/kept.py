"""A person who has asked to be kept on a device that others use too."""

from django.conf import settings
from django.db import models


class KeptSignIn(models.Model):
    """A sign-in kept on a device, valid while its session is. Deleting it does not end that."""

    device = models.CharField(max_length=64, editable=False)  # A digest of the device's cookie.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="kept_sign_ins")
    session_key = models.CharField(max_length=40, unique=True, editable=False)
    kept_at = models.DateTimeField(auto_now_add=True)
    # Removed from the device, but restorable there: it may be their only way to sign in.
    put_away = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["device", "user"], name="once_on_a_device")]

    def __str__(self) -> str:
        return f"{self.user}, kept on a device"
