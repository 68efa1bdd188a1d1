"""Nights as an iCalendar file.

Each night is an event of its own, timed in UTC. So no calendar has to work out a repeat or a change
of the clocks, and one night can change without the others.
"""

from collections.abc import Callable, Iterable
from datetime import timedelta

from django.utils import timezone
from icalendar import Calendar, Event, vDuration, vText

from clubs.models import Club, Night

CONTENT_TYPE = "text/calendar; charset=utf-8"
USUAL_LENGTH = timedelta(hours=3)
REFRESH_EVERY = timedelta(hours=1)


def of_night(night: Night, url: str) -> bytes:
    return _written(Calendar(), [_event(night, url)])


def of_club(club: Club, nights: Iterable[Night], url_of: Callable[[Night], str]) -> bytes:
    """A calendar to subscribe to. It names itself in RFC 7986's way, and in the older one."""
    calendar = Calendar()
    for name in ("name", "x-wr-calname"):
        calendar.add(name, vText(club.name))
    calendar.add("refresh-interval", vDuration(REFRESH_EVERY), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH_EVERY))
    return _written(calendar, [_event(it, url_of(it)) for it in nights])


def _event(night: Night, url: str) -> Event:
    club, event = night.club, Event()
    is_off = night.called_off or bool(club.closed_at and club.closed_at < night.starts_at)
    what = f"{club.name}: {night.title}"
    event.add("uid", str(night.uid))
    event.add("sequence", night.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.starts_at + timedelta(days=night.days - 1) + USUAL_LENGTH)
    # In words as well, since some calendars show a cancelled event like any other.
    event.add("summary", f"Called off: {what}" if is_off else what)
    event.add("status", "CANCELLED" if is_off else "CONFIRMED")
    event.add("description", "\n".join(filter(None, (night.reason, night.note, url))))
    if url:
        event.add("url", url)
    return event


def _written(calendar: Calendar, events: list[Event]) -> bytes:
    calendar.add("prodid", "-//Kitchen Table//Game nights//EN")
    calendar.add("version", "2.0")
    for event in events:
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content
