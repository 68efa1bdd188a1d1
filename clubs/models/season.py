"""Seasons, the games that count in them, and what each came to for each player."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models.club import Club
from clubs.models.member import Member
from core import person_names

LONGEST_NAME = 60
LONGEST_REASON = 200


class Measure(models.TextChoices):
    """What a season ranks by. Each value names a field of `standings.Totals`."""

    WINS = "wins", "Most wins"
    SHARE = "share", "Best share of games won"
    AVERAGE = "average", "Best average score"
    BEST = "best", "Best score in one game"
    GAMES = "games", "Most games played"


class TieBreak(models.TextChoices):
    """For nights and seasons. The values are the names in `clubs.ranking`."""

    POINTS = "points", "Total points"
    AVERAGE = "average", "Average score"
    MET = "met", "The games between those tied"


class Source(models.TextChoices):
    TABLE = "table", "online"
    PAD = "pad", "real cards"
    SHEET = "sheet", "imported"


class Dated(models.TextChoices):
    """How much of a game's `played_at` is known. The rest of it only puts games in order."""

    TIME = "time"
    DAY = "day"
    NO = "no"


class Season(models.Model):
    """A club's season. Exactly one is open at any time."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    measure = models.CharField(max_length=8, choices=Measure, default=Measure.WINS)
    least_games = models.PositiveSmallIntegerField(default=1, help_text="To be given a place.")
    tie_breaks = models.JSONField(default=list, db_default=[], blank=True, help_text="In order.")
    began_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    final = models.JSONField(
        default=dict, blank=True, help_text="By game, each member's tally when it was closed."
    )
    final_meetings = models.JSONField(
        default=dict,
        db_default={},
        blank=True,
        help_text="By game, how members did against those tied with them, at closing.",
    )
    champions = models.JSONField(default=dict, blank=True, help_text="By game, members' ids.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(closed_at=None), name="one_open_season"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club-season", args=[self.club_id, self.pk])


class ScoreImport(models.Model):
    """One import of past scores, kept so that it can be undone."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="imports")
    made_season = models.BooleanField(default=False)
    added_members = models.JSONField(default=list, blank=True, help_text="Their ids.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Import {self.pk} into season {self.season_id}"


class ClubGame(models.Model):
    """A finished game, from a table, a pad or an import."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    game = models.CharField(max_length=32)
    source = models.CharField(max_length=5, choices=Source)
    source_id = models.PositiveBigIntegerField()
    imported = models.ForeignKey(
        ScoreImport, models.CASCADE, null=True, blank=True, related_name="games"
    )
    played_at = models.DateTimeField(default=timezone.now)
    dated = models.CharField(max_length=4, choices=Dated, default=Dated.TIME, db_default="time")
    void_reason = models.CharField(
        max_length=LONGEST_REASON, blank=True, help_text="A game that has one does not count."
    )
    unopposed = models.BooleanField(
        default=False,
        db_default=False,
        help_text="No two members were opponents, so it counts only once an organiser says so.",
    )
    shortened = models.BooleanField(
        default=False, db_default=False, help_text="By its own players."
    )
    scores_allowed = models.BooleanField(
        default=False, db_default=False, help_text="By an organiser, even if it was shortened."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "source_id"], name="one_game_a_source")
        ]

    def __str__(self) -> str:
        return f"{self.source} {self.source_id}"

    @property
    def counts(self) -> bool:
        return not self.void_reason and not self.unopposed

    @property
    def scores_count(self) -> bool:
        """Whether this game's scores count toward Average and Best."""
        return self.scores_allowed or not self.shortened


# The results of games for which `ClubGame.scores_count` is false.
SCORE_LEFT_OUT = models.Q(game__shortened=True, game__scores_allowed=False)


class ResultQuerySet(models.QuerySet["Result"]):
    def counted(self) -> "ResultQuerySet":
        return self.filter(game__void_reason="", game__unopposed=False)


class Result(models.Model):
    """One seat's result in a club's game. A bot's or a guest's has no member."""

    game = models.ForeignKey(ClubGame, models.CASCADE, related_name="results")
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="results"
    )
    name = models.CharField(
        max_length=person_names.LONGEST, blank=True, help_text="If not a member."
    )
    side = models.PositiveSmallIntegerField()
    total = models.IntegerField(help_text="The side's final score.")
    place = models.PositiveSmallIntegerField(help_text="From 1. Equal totals share a place.")

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "member"], name="one_result_a_member")
        ]

    def __str__(self) -> str:
        return f"{self.member or self.name} in game {self.game_id}"


class Rating(models.Model):
    """A member's stored rating. It is a cache, and can be recomputed from the results."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=32)
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "game"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}"
