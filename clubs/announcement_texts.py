"""The words of an announcement, which is stored as a kind and its values."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from clubs.models import Announcement, News, Night
from clubs.recurrence import Pattern
from clubs.selectors import nights
from games.catalogue import GAMES
from games.rules.game import Json

# Each kind's title and sentence.
_WORDS: dict[str, tuple[str, str]] = {
    News.MESSAGE: ("A message from {author}", "{author} has written to the club “{club}”."),
    News.MOVED: ("Game night has moved", "{game} at “{club}” on {was} has moved to {when}."),
    News.CHANGED: ("Game night has changed", "{game} at “{club}” on {when} has changed."),
    News.RESCHEDULED: (
        "Game nights have changed",
        "{game} at “{club}” has changed from {was} on. The first night of the new plan is {when}.",
    ),
    News.CALLED_OFF: ("Game night is off", "{game} at “{club}” on {when} has been called off."),
    News.STOPPED: (
        "Game nights are off",
        "{game} at “{club}” on {when} has been called off, and so have its repeats after that.",
    ),
    News.BACK_ON: ("Game night is back on", "{game} at “{club}” on {when} is on after all."),
    News.RESUMED: (
        "Game nights are back on",
        "{game} at “{club}” on {when} is on after all, and goes on repeating.",
    ),
    News.NEW_ZONE: (
        "Game nights follow another clock",
        "“{club}” now keeps the time of {zone}, so its nights have moved. The next is on {when}.",
    ),
}


def values_of(night: Night, was: datetime | None = None) -> Json:
    """What the sentences need of a night, as it is now."""
    return {
        "game": night.game,
        "zone": night.club.time_zone,
        "when": night.starts_at.isoformat(),
        "was": (was or night.starts_at).isoformat(),
        "real_cards": night.real_cards,
        "note": night.note,
        "pattern": night.series
        and [night.series.starts.isoformat(), night.series.repeat, night.series.weeks],
    }


def title(announcement: Announcement) -> str:
    return _WORDS[announcement.kind][0].format(author=announcement.author.name)


def headline(announcement: Announcement) -> str:
    named = {"author": announcement.author.name, "club": announcement.club.name}
    if values := announcement.values:
        zone = ZoneInfo(values["zone"])
        named |= {"game": GAMES[values["game"]].name, "zone": zone.key}
        for key in ("when", "was"):
            named[key] = nights.with_zone(datetime.fromisoformat(values[key]).astimezone(zone))
    return _WORDS[announcement.kind][1].format(**named)


def body(announcement: Announcement) -> str:
    lines, values = [headline(announcement)], announcement.values
    if announcement.kind == News.RESCHEDULED and values["pattern"]:
        starts, repeat, weeks = values["pattern"]
        lines.append(f"{Pattern(date.fromisoformat(starts), repeat, tuple(weeks))}.")
    elif announcement.kind == News.RESCHEDULED:
        lines.append("It no longer repeats.")
    if announcement.kind in (News.MOVED, News.CHANGED, News.RESCHEDULED):
        where = "It is played with real cards." if values["real_cards"] else "It is played online."
        lines += [where, values["note"]]
    return "\n".join(filter(None, [*lines, announcement.text]))
