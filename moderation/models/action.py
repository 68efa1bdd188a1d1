"""The log of what admins and moderators have done."""

from django.conf import settings
from django.db import models

from clubs.models import Club
from core import form_keys, person_names
from games.models import Table
from moderation.models.report import Report
from scorepad.models import Pad

LONGEST_REASON = 400


class Kind(models.TextChoices):
    DISMISS = "dismiss", "Dismiss"
    HIDE = "hide", "Hide the message"
    WARN = "warn", "Warn"
    MUTE = "mute", "Mute"
    UNMUTE = "unmute", "Lift the mute"
    SUSPEND = "suspend", "Suspend"
    LIFT = "lift", "Lift the suspension"
    RENAME = "rename", "Rename"
    PAUSE = "pause", "Pause"
    RESUME = "resume", "Resume"
    CLOSE = "close", "Close the table"
    SEAT_BOT = "seat_bot", "Seat a bot"
    CLOSE_CLUB = "close_club", "Close the club"
    CLOSE_PAD = "close_pad", "Close the pad"

    DEACTIVATE = "deactivate", "Deactivate"
    REACTIVATE = "reactivate", "Reactivate"
    ADD_PLAYER = "add_player", "Add a player"
    SIGN_IN_CODE = "sign_in_code", "Make a sign-in code"
    DECLINE_HELP = "decline_help", "Decline the request for help"
    LET_BACK_IN = "let_back_in", "Let back in"
    KEEP_OUT = "keep_out", "Turn down a request to get back in"
    MAKE_MODERATOR = "make_moderator", "Make a moderator"
    MAKE_ADMIN = "make_admin", "Make an admin"
    MAKE_PLAYER = "make_player", "Make an ordinary player"
    EDIT_SITE = "edit_site", "Change the site's settings"


# Each has a permission of its name. The other kinds have none, so only a superuser passes.
MODERATORS_KINDS = (
    *(Kind.DISMISS, Kind.HIDE),
    *(Kind.WARN, Kind.MUTE, Kind.UNMUTE, Kind.SUSPEND, Kind.LIFT, Kind.RENAME),
    *(Kind.PAUSE, Kind.RESUME, Kind.CLOSE, Kind.SEAT_BOT),
    *(Kind.CLOSE_CLUB, Kind.CLOSE_PAD),
)


class Action(models.Model):
    """An append-only log entry. It holds copies of the names, so it outlives the accounts."""

    kind = models.CharField("action", max_length=16, choices=Kind)
    detail = models.CharField(max_length=200, blank=True)
    reason = models.CharField(max_length=LONGEST_REASON)
    form_key = form_keys.field()
    taken_at = models.DateTimeField("when", auto_now_add=True)

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_name = models.CharField("by", max_length=person_names.LONGEST)

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    player_name = models.CharField("player", max_length=person_names.LONGEST, blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    pad = models.ForeignKey(Pad, models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="actions")

    class Meta:
        verbose_name = "logged action"
        verbose_name_plural = "action log"
        default_permissions = ["view"]
        permissions = [(kind.value, kind.label) for kind in MODERATORS_KINDS]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, by {self.by_name}"

    @property
    def summary(self) -> str:
        return (
            f"{self.get_kind_display()} ({self.detail})" if self.detail else self.get_kind_display()
        )
