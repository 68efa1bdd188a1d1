"""A night as an iCalendar file."""

from datetime import datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event

from clubs.models import Night

USUAL_LENGTH = timedelta(hours=3)
ZONE_KNOWN_FOR = timedelta(days=10 * 366)


def of_night(night: Night, url: str) -> bytes:
    """The night's event, with the club's time zone, so that a weekly night keeps its local hour."""
    club, start = night.club, datetime.combine(night.date, night.time, night.club.zone)
    event = Event()
    # Once next week's night exists, that one takes over the series' UID.
    event.add("uid", f"{night.series}-{night.pk}" if night.repeated else str(night.series))
    event.add("sequence", night.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("duration", USUAL_LENGTH)
    event.add("summary", f"{club.name}: {night.card_game.name}")
    event.add("description", f"{night.note}\n{url}".strip())
    event.add("url", url)
    event.add("status", "CANCELLED" if night.called_off else "CONFIRMED")
    if night.weekly and not night.repeated:
        event.add("rrule", {"freq": "weekly"})
    calendar = Calendar()
    calendar.add("prodid", "-//Kitchen Table//Game nights//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(night.date - timedelta(days=1), night.date + ZONE_KNOWN_FOR)
    content: bytes = calendar.to_ical()
    return content
