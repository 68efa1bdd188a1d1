"""Ways in, for people who have no password to hand or no account yet."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from core.tokens import new_token


class SignInCode(models.Model):
    """A one-time sign-in code. One made by an admin is kept as a record for the player to see."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="codes")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    admin_name = models.CharField(max_length=150, blank=True)
    # The session that showed the code. The code expires with that session.
    session_key = models.CharField(max_length=40, blank=True, editable=False)
    made_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    spent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Sign-in code for {self.user}"


class HelpRequestQuerySet(models.QuerySet["HelpRequest"]):
    def open(self) -> "HelpRequestQuerySet":
        return self.filter(settled_at=None)


class HelpRequest(models.Model):
    """A request for help. Anyone can ask in any name, so an admin must check who it is."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="help_requests")
    message = models.CharField(max_length=300, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)
    settled_at = models.DateTimeField(null=True, blank=True)

    objects = HelpRequestQuerySet.as_manager()

    class Meta:
        verbose_name = "request for help signing in"
        verbose_name_plural = "requests for help signing in"
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=models.Q(settled_at=None), name="one_open_help_request"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} asked for help signing in"


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def good(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets anyone who holds it sign up on an invitation-only site."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation from {self.made_by}"
