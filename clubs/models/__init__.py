from clubs.models.club import Club, ClubTable
from clubs.models.member import Member
from clubs.models.night import Attendance, Chair, Couple, Night, NightTable, Sitting, Spare
from clubs.models.pad import ClubPad, PadPlace
from clubs.models.season import (
    ClubGame,
    Dated,
    Measure,
    Rating,
    Result,
    ScoreImport,
    Season,
    Source,
)

__all__ = [
    "Attendance",
    "Chair",
    "Club",
    "ClubGame",
    "ClubPad",
    "ClubTable",
    "Couple",
    "Dated",
    "Measure",
    "Member",
    "Night",
    "NightTable",
    "PadPlace",
    "Rating",
    "Result",
    "ScoreImport",
    "Season",
    "Sitting",
    "Source",
    "Spare",
]
