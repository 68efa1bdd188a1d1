"""What a club has told all its members, and whom it reached."""

from django.db import models
from django.urls import reverse

from clubs.models.club import Club
from clubs.models.member import Member
from clubs.models.night import Night
from core import form_keys

LONGEST_MESSAGE = 1000


class News(models.TextChoices):
    MESSAGE = "message"
    MOVED = "moved"
    CHANGED = "changed"
    RESCHEDULED = "rescheduled"  # This night and the later ones.
    CALLED_OFF = "called-off"
    STOPPED = "stopped"  # This night and the later ones.
    BACK_ON = "back-on"
    RESUMED = "resumed"
    NEW_ZONE = "new-zone"


class Reach(models.TextChoices):
    """How a member is told or, from `SITE_ONLY` on, why someone has to ring them."""

    ACCOUNT = "account", "By notification or email"
    MAIL = "mail", "By email"
    SITE_ONLY = "site-only", "Sees it only on opening this site"
    UNASKED = "unasked", "Has not been asked about email yet"
    ASKED = "asked", "Has not said yes to email yet"
    STOPPED = "stopped", "Has said no to email"
    NO_MAIL = "no-mail", "This site cannot send email"
    NO_ADDRESS = "no-address", "Has no email address"


REACHED = (Reach.ACCOUNT, Reach.MAIL)


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(Member, models.CASCADE, related_name="announcements")
    night = models.ForeignKey(
        Night, models.SET_NULL, null=True, blank=True, related_name="announcements"
    )
    kind = models.CharField(max_length=12, choices=News)
    values = models.JSONField(default=dict, blank=True, help_text="For the kind's sentence.")
    text = models.TextField(blank=True, help_text="The organiser's own words.")
    form_key = form_keys.field()
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Announcement {self.pk} of club {self.club_id}"

    def get_absolute_url(self) -> str:
        return reverse("club-announcement", args=[self.club_id, self.pk])


class Recipient(models.Model):
    announcement = models.ForeignKey(
        Announcement, models.CASCADE, related_name="recipients", db_index=False
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="received")
    reach = models.CharField(max_length=10, choices=Reach)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["announcement", "member"], name="one_copy_a_member")
        ]

    def __str__(self) -> str:
        return f"Announcement {self.announcement_id} to member {self.member_id}"
