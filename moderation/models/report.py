"""A player's complaint about a message, a player, a club or a score pad."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from clubs.models import Club, Member
from core import person_names
from games.models import ChatMessage, Table
from scorepad import access
from scorepad.models import Pad

LONGEST_COMPLAINT = 1000


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(settled_at=None)

    def shown_to(self, user: Any) -> "ReportQuerySet":
        """Reports about staff are for admins, and about an admin for the others, if there are any.

        Each row has `about_viewer`. Of such a row, show nothing that tells who made it.
        """
        organised = Member.objects.organisers().filter(user=user).values("club")
        in_charge = models.Q(club__in=organised) | models.Q(pad__in=access.editable(user))
        own = models.Q(player=user) | in_charge
        rows = self.annotate(about_viewer=models.Case(models.When(own, then=True), default=False))
        if not user.is_superuser:
            return rows.exclude(player__is_staff=True).exclude(in_charge)
        admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        others = admins.exclude(pk=user.pk).exclude(suspended_until__gt=timezone.now())
        return rows.exclude(own & models.Exists(others))

    def of_the_same_thing(self, report: "Report") -> "ReportQuerySet":
        """This report, and any other about the same message."""
        if report.message_id is None:
            return self.filter(pk=report.pk)
        return self.filter(message=report.message_id)


class Report(models.Model):
    """A report. It holds copies of names and words, which survive a rename or a deletion."""

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player_name = models.CharField(max_length=person_names.LONGEST)
    complaint = models.CharField(max_length=LONGEST_COMPLAINT, blank=True)

    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    pad = models.ForeignKey(Pad, models.SET_NULL, null=True, related_name="+")
    message = models.ForeignKey(ChatMessage, models.SET_NULL, null=True, related_name="+")
    message_text = models.TextField(blank=True)
    chat = models.JSONField(default=list, help_text="Lines of name, text and `reported`.")

    made_at = models.DateTimeField("made", auto_now_add=True)
    settled_at = models.DateTimeField("settled", null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        default_permissions = ["view"]
        indexes = [models.Index(fields=["settled_at"], name="report_settled")]

    def __str__(self) -> str:
        return f"Report {self.pk}, about {self.player_name}"
