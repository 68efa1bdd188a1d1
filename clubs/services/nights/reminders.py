"""What a night says by push and mail."""

from datetime import timedelta

from django.db.models import QuerySet

from accounts.models import User
from accounts.services import notes
from clubs.models import Member, Night
from clubs.selectors import nights
from notifications.models import Call
from notifications.services import notify

_TOPIC = "night"  # With a night's id. Newer news of a night replaces older.
_NEWS_LASTS = timedelta(days=1)  # From the night's start.


def remind(night: Night, *, is_soon: bool) -> None:
    """Remind all who have not said no a day before, and the absent who said yes as it opens."""
    members = _said_yes(night) if is_soon else _not_said_no(night)
    arrived = night.attendance.exclude(playing=None).values("member")
    coming = set(_said_yes(night).values_list("pk", flat=True))
    title = "Game night is about to start" if is_soon else "Game night is coming up"
    for member in members.exclude(pk__in=arrived):
        ask = "" if member.pk in coming else " Are you coming?"
        body = f"{_what(night)} is on {_when(night)}.{ask}"
        _send(night, member, title, body, once=f"{night.starts_at.isoformat()}:{is_soon}")


def moved(night: Night, *, by: User) -> None:
    _news(night, by, "Game night has moved", f"{_what(night)} has moved to {_when(night)}.")


def called_off(night: Night, *, by: User) -> None:
    _news(night, by, "Game night is off", f"{_what(night)} on {_when(night)} has been called off.")


def back_on(night: Night, *, by: User) -> None:
    _news(night, by, "Game night is back on", f"{_what(night)} on {_when(night)} is on after all.")


def still_wanted(call: Call) -> bool:
    """Whether a queued message should still go. It is asked just before sending."""
    about, _, number = call.topic.partition(":")
    if about != _TOPIC:
        return True
    night = Night.objects.filter(pk=int(number), club__closed_at=None).first()
    if night is None or (night.is_over and not night.called_off):
        return False
    return _not_said_no(night).filter(user=call.user_id).exists()


def _news(night: Night, by: User, title: str, body: str) -> None:
    """Notify those who may expect the night: anyone who said yes, or has been reminded."""
    members = _not_said_no(night) if night.reminders else _said_yes(night)
    for member in members.select_related("user"):
        assert member.user
        if member.user != by:
            notes.tell(
                user=member.user,
                text=body,
                topic=_topic(night),
                path=night.get_absolute_url(),
                expires_at=night.starts_at + _NEWS_LASTS,
            )
        _send(night, member, title, body)


def _said_yes(night: Night) -> QuerySet[Member]:
    return _not_said_no(night).filter(pk__in=night.attendance.filter(coming=True).values("member"))


def _not_said_no(night: Night) -> QuerySet[Member]:
    members = Member.objects.current().filter(club=night.club_id, user__isnull=False)
    return members.exclude(pk__in=night.attendance.filter(coming=False).values("member"))


def _what(night: Night) -> str:
    return f"{night.card_game.name} at “{night.club.name}”"


def _when(night: Night) -> str:
    return f"{nights.when(night)} ({night.starts_at.astimezone(night.club.zone).tzname()})"


def _topic(night: Night) -> str:
    return f"{_TOPIC}:{night.pk}"


def _send(night: Night, member: Member, title: str, body: str, once: str = "") -> None:
    assert member.user_id
    notify(
        user_id=member.user_id,
        kind="invitation",
        topic=_topic(night),
        title=title,
        body=body,
        path=night.get_absolute_url(),
        about=night.club.name,
        once=once,
    )
