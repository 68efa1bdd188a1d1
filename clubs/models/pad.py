"""Which score pads are a club's own, and who their players are."""

from django.db import models

from clubs.models.club import Club
from clubs.models.member import Member
from scorepad.models import Pad, Player


class ClubPad(models.Model):
    """A pad that the club's members see, and whose result counts in its season."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="pads")
    pad = models.OneToOneField(Pad, models.CASCADE, primary_key=True, related_name="of_club")
    reopened = models.BooleanField(default=False, help_text="It has been finished before.")

    def __str__(self) -> str:
        return f"Pad {self.pad_id} of club {self.club_id}"


class PadPlace(models.Model):
    """Links a name on a pad to a member. A guest has no row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="place")
    member = models.ForeignKey(Member, models.CASCADE, related_name="pad_places")

    def __str__(self) -> str:
        return f"Player {self.player_id} is member {self.member_id}"
