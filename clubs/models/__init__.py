from clubs.models.announcement import Announcement, News, Reach, Recipient
from clubs.models.championship import Championship, Entrant, Pairing
from clubs.models.club import Club, ClubTable
from clubs.models.contact import CalendarLink, MailConsent
from clubs.models.member import Member
from clubs.models.night import Attendance, Chair, Couple, Night, NightTable, Series, Sitting, Spare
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
    TieBreak,
)
from clubs.models.television import Television

__all__ = [
    "Announcement",
    "Attendance",
    "CalendarLink",
    "Chair",
    "Championship",
    "Club",
    "ClubGame",
    "ClubPad",
    "ClubTable",
    "Couple",
    "Dated",
    "Entrant",
    "MailConsent",
    "Measure",
    "Member",
    "News",
    "Night",
    "NightTable",
    "PadPlace",
    "Pairing",
    "Rating",
    "Reach",
    "Recipient",
    "Result",
    "ScoreImport",
    "Season",
    "Series",
    "Sitting",
    "Source",
    "Spare",
    "Television",
    "TieBreak",
]
