"""A club, and the tables that are its own."""

from functools import partial
from typing import TypedDict
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from core import form_keys
from core.tokens import new_token
from games.catalogue import GAMES
from games.models import Table
from games.models.table import LONGEST_LINK
from games.rules.game import Json

LONGEST_NAME = 60
LONGEST_NOTICE = 2000


class ClubRules(TypedDict):
    """A copy of a preset or of a saved set, so that it outlives the set and its owner."""

    name: str
    options: Json
    words: Json


class Club(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    notice = models.TextField(max_length=LONGEST_NOTICE, blank=True)
    call_link = models.URLField(max_length=LONGEST_LINK, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    rules = models.JSONField(default=dict, blank=True, help_text="By game, where they were chosen.")
    table_names = models.JSONField(
        null=True, blank=True, help_text="Tables past the list's end are numbered. Null: flowers."
    )
    night_ranking = models.JSONField(
        default=partial(list, ("wins", "points", "met")),
        db_default=["wins", "points", "met"],
        help_text="The measure, then the tie-breaks, of a night that has none of its own.",
    )
    token = models.CharField(max_length=32, unique=True, default=new_token)

    # The ratings are up to date while these two are equal.
    results_version = models.PositiveIntegerField(default=0, help_text="Counts changes to results.")
    rated_version = models.PositiveIntegerField(default=0)

    form_key = form_keys.field()
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_reason = models.CharField(max_length=500, blank=True, help_text="A moderator's.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def pads_path(self) -> str:
        return reverse("club-pads", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def rules_for(self, game: str) -> ClubRules:
        """The club's rules for a game, fully resolved. The defaults, until an organiser chooses."""
        card_game = GAMES[game]
        chosen = self.rules.get(game, {})
        return {
            "name": chosen.get("name", card_game.presets[0].name),
            "options": card_game.dump_options(card_game.load_options(chosen.get("options", {}))),
            "words": chosen.get("words", {}),
        }


class ClubTable(models.Model):
    """A table that the club's members see, and whose result counts in its season."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="of_club")

    def __str__(self) -> str:
        return f"Table {self.table_id} of club {self.club_id}"
