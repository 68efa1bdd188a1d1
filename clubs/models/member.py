"""A place on a club's roster. It needs no account."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from clubs.models.club import Club
from core import person_names
from core.tokens import new_token

FORMER_MEMBER = "A former member"
LONGEST_PHONE = 40


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(left_at=None)

    def organisers(self) -> "MemberQuerySet":
        return self.filter(is_organiser=True)


class Member(models.Model):
    """A roster entry. The row stays after leaving or a merge, so filter with `current()`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=person_names.LONGEST, help_text="As the club knows them.")
    named_by_account = models.BooleanField(default=False, help_text="So it follows a rename.")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    is_organiser = models.BooleanField(default=False)
    stays_at = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The number of their table on every game night."
    )
    token = models.CharField(
        max_length=32, blank=True, default=new_token, help_text="Until it is used or withdrawn."
    )

    # Seen only by organisers and the member, and emptied when the member goes.
    phone = models.CharField(max_length=LONGEST_PHONE, blank=True)
    email = models.EmailField(blank=True)
    contact_by_account = models.BooleanField(
        default=False, help_text="The account gave them, so they go if its claim is undone."
    )

    added_at = models.DateTimeField(auto_now_add=True)
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="When the account came.")
    left_at = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False, help_text="So the club's link does not admit.")
    is_guest = models.BooleanField(
        default=False, db_default=False, help_text="In a championship, and never on the roster."
    )
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_place_a_user"),
            models.UniqueConstraint(
                fields=["token"], condition=~models.Q(token=""), name="one_place_a_link"
            ),
            models.CheckConstraint(
                condition=models.Q(is_organiser=False) | models.Q(user__isnull=False, left_at=None),
                name="organisers_are_here",
            ),
            models.CheckConstraint(
                condition=models.Q(token="") | models.Q(user=None, left_at=None),
                name="links_to_free_places",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club-member", args=[self.club_id, self.pk])

    @property
    def claim_path(self) -> str:
        return reverse("club-claim", args=[self.token]) if self.token else ""
