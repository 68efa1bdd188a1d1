"""The ways to a member that need no sign-in: mail to the roster's address, and a calendar."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from clubs.models.member import Member
from core.tokens import new_token


class MailConsent(models.Model):
    """The one first mail to a member's address, and its answer. It covers that address alone."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="mail_consent")
    address = models.EmailField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    agreed = models.BooleanField(null=True, blank=True, help_text="Unknown until they answer.")
    asked_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Mail to member {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("club-mail", args=[self.token])

    @property
    def is_current(self) -> bool:
        member = self.member
        return member.left_at is None and member.email.lower() == self.address.lower()


class CalendarLink(models.Model):
    """A member's private subscription. It was given to an account, or to a reader of mail."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="calendar_links")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    consent = models.OneToOneField(
        MailConsent, models.CASCADE, null=True, blank=True, related_name="+"
    )
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "user"], name="one_calendar_link_a_user")
        ]

    def __str__(self) -> str:
        return f"Calendar of member {self.member_id}"

    def get_absolute_url(self) -> str:
        return reverse("club-calendar-feed", args=[self.token])

    @property
    def is_current(self) -> bool:
        """Whether whoever was given it is still that member."""
        member = self.member
        if member.left_at or (member.user and member.user.refusal):
            return False
        return self.consent.is_current if self.consent else self.user_id == member.user_id
