"""Game nights: who comes, and who sat where in each of a night's games."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models.club import Club
from clubs.models.member import Member
from clubs.models.season import Season
from clubs.recurrence import Pattern, Repeat
from games.catalogue import GAMES
from games.models import Table
from games.rules.game import AnyGame
from scorepad.models import Pad

LONGEST_NOTE = 300
LONGEST_REASON = 200
NEAR = timedelta(hours=6)  # Opening the lobby any earlier asks first.
SEATING_TERMS = ("table_size", "spare", "keep_couples")
LONGEST_TABLE_NAME = 24
OPENS_BEFORE = timedelta(minutes=30)
LASTS_AT_MOST = timedelta(hours=12)  # On its last day.
MOST_DAYS = 60

TABLE_NAMES = (
    *("Aster", "Bluebell", "Clover", "Daisy", "Elder", "Foxglove", "Gorse", "Hawthorn", "Indigo"),
    *("Juniper", "Kingcup", "Lavender", "Marigold", "Nutmeg", "Orchid", "Primrose", "Quince"),
    *("Rowan", "Snowdrop", "Tulip", "Verbena", "Willow", "Yarrow", "Zinnia"),
)


def table_label(club: Club, number: int) -> str:
    """A table's name as it is stored: the club's word, or a number. Empty for a flower."""
    if club.table_names is None:
        return ""
    return club.table_names[number - 1] if number <= len(club.table_names) else str(number)


def table_name(club: Club, number: int) -> str:
    return NightTable(number=number, label=table_label(club, number)).name


class Spare(models.TextChoices):
    """What to do when the people do not fill whole tables."""

    BOTS = "bots", "Bots fill the seats"
    SIT_OUT = "sit-out", "Take turns sitting out"
    MIXED = "mixed", "Vary the tables’ size"


class Series(models.Model):
    """A night that repeats. Its nights are made from it some months ahead."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="series")
    starts = models.DateField()
    repeat = models.CharField(max_length=11, choices=Repeat)
    weeks = models.JSONField(default=list, blank=True, help_text="Of the month. The last is -1.")
    time = models.TimeField()
    game = models.CharField(max_length=32)
    real_cards = models.BooleanField(default=False)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)

    planned_until = models.DateField(help_text="Its nights up to this day have been made.")
    stopped_from = models.DateField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return str(self.pattern)

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.starts, self.repeat, tuple(self.weeks))


class Night(models.Model):
    """One evening, on its own or in a series."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights")
    # Local date and time, so that neither daylight saving nor a new zone moves the hour.
    date = models.DateField()
    time = models.TimeField()
    days = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="A championship may run over several."
    )
    uid = models.UUIDField(default=uuid4, help_text="What calendars know it by.")
    series = models.ForeignKey(
        Series, models.SET_NULL, null=True, blank=True, related_name="nights"
    )
    planned_for = models.DateField(null=True, blank=True, help_text="Its date in the series.")
    changed_alone = models.BooleanField(default=False, help_text="So the series leaves it be.")
    game = models.CharField(max_length=32)
    real_cards = models.BooleanField(default=False)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)

    table_size = models.PositiveSmallIntegerField(default=4)
    spare = models.CharField(max_length=7, choices=Spare, default=Spare.BOTS)
    keep_couples = models.BooleanField(default=True)
    ranking = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Empty: see `Club.night_ranking`."
    )

    revision = models.PositiveIntegerField(default=0, help_text="Counts every change.")
    reminders = models.PositiveSmallIntegerField(default=0, help_text="How many are done with.")
    created_at = models.DateTimeField(auto_now_add=True)
    opened_at = models.DateTimeField(null=True, blank=True, help_text="If it was opened early.")
    ended_at = models.DateTimeField(null=True, blank=True)
    called_off = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False, help_text="Off, since its series has stopped.")
    reason = models.CharField(
        max_length=LONGEST_REASON, blank=True, help_text="Why it was changed or called off."
    )

    class Meta:
        indexes = [models.Index(fields=["date"], name="night_date")]

    def __str__(self) -> str:
        return f"Game night {self.pk}, on {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.club_id, self.pk])

    @property
    def card_game(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def starts_at(self) -> datetime:
        """The start in UTC, so that adding hours is not distorted by daylight saving."""
        return datetime.combine(self.date, self.time, self.club.zone).astimezone(UTC)

    @property
    def title(self) -> str:
        """A championship's name, or else the game's."""
        return getattr(self, "championship", self.card_game).name

    @property
    def ranked_by(self) -> list[str]:
        """The measure, then the tie-breaks."""
        return list(self.ranking or self.club.night_ranking)

    @property
    def is_past(self) -> bool:
        return timezone.now() >= self.starts_at + timedelta(days=self.days - 1) + LASTS_AT_MOST

    @property
    def is_over(self) -> bool:
        return self.is_past or self.called_off or self.ended_at is not None

    @property
    def is_due(self) -> bool:
        """Whether it is time for its lobby to open by itself."""
        return timezone.now() >= self.starts_at - OPENS_BEFORE

    @property
    def is_near(self) -> bool:
        return timezone.now() >= self.starts_at - NEAR

    @property
    def repeats(self) -> bool:
        """Whether its series goes on after it."""
        if self.series is None or self.planned_for is None:
            return False
        return self.series.stopped_from is None or self.planned_for < self.series.stopped_from

    @property
    def is_open(self) -> bool:
        """Whether its lobby takes people in."""
        return (self.opened_at is not None or self.is_due) and not self.is_over


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="attendance")
    coming = models.BooleanField(null=True, blank=True, help_text="Their reply.")
    playing = models.BooleanField(null=True, blank=True, help_text="Unknown until they arrive.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "member"], name="one_reply_a_night")
        ]

    def __str__(self) -> str:
        return f"{self.member} at night {self.night_id}"


class Couple(models.Model):
    """Two who play as partners, or at one table in a game without teams."""

    one = models.OneToOneField(Member, models.CASCADE, related_name="+")
    other = models.OneToOneField(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.one} and {self.other}"


class Sitting(models.Model):
    """One of a night's games, at all of its tables. Until it is dealt it is only a proposal."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="sittings", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    season = models.ForeignKey(Season, models.CASCADE, related_name="sittings")
    swaps = models.PositiveIntegerField(default=0)
    dealt_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["night_id", "number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_deal_a_game")]

    def __str__(self) -> str:
        return f"Game {self.number} of night {self.night_id}"

    @property
    def version(self) -> str:
        """A fingerprint of the seating, which changes with every swap and every new proposal."""
        return f"{self.pk}.{self.swaps}"


class NightTable(models.Model):
    """A table in one of a night's games. Once dealt, it has an online table or a pad."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    label = models.CharField(
        max_length=LONGEST_TABLE_NAME,
        blank=True,
        default="",
        db_default="",
        help_text="As it was when seated.",
    )
    table = models.OneToOneField(
        Table, models.SET_NULL, null=True, blank=True, related_name="of_night"
    )
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, blank=True, related_name="of_night")

    class Meta:
        ordering = ["sitting_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["sitting", "number"], name="one_table_a_number")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.label:
            return f"Table {self.label}" if self.label.isdecimal() else self.label
        lap, index = divmod(self.number - 1, len(TABLE_NAMES))
        return f"{TABLE_NAMES[index]} {lap + 1}" if lap else TABLE_NAMES[index]


class Chair(models.Model):
    """A seat at a night's table.

    With no member it is a bot's; with no table, the member sits out.
    """

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="chairs", db_index=False)
    table = models.ForeignKey(
        NightTable, models.CASCADE, null=True, blank=True, related_name="chairs"
    )
    position = models.PositiveSmallIntegerField(default=0)
    side = models.PositiveSmallIntegerField(default=0)
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="chairs"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sitting", "member"], name="one_chair_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.member or 'A bot'} in sitting {self.sitting_id}"
