"""Saying whether one is coming, and being there."""

from accounts.models import User
from clubs.models import Attendance, MailConsent, Member, Night
from clubs.selectors import nights
from clubs.services import locks, member_mail
from clubs.services.nights import night_lock
from core.errors import Refused


def reply(*, night_id: int, user: User, coming: bool | None, member_id: int | None = None) -> None:
    """Record a reply. An organiser may answer for another member."""
    with night_lock.changing(night_id) as night:
        _record(night, whom(night, user, member_id), coming)


def reply_by_mail(*, consent: MailConsent, night_id: int, coming: bool) -> None:
    """Record the reply of someone who has followed the link in their mail."""
    if not consent.member.club.nights.filter(pk=night_id).exists():
        raise Refused("That night is no longer planned.")
    with night_lock.changing(night_id) as night:
        member = night.club.members.filter(mail_consent=consent, mail_consent__agreed=True).first()
        if member is None or (member.user and member.user.refusal):
            raise Refused(member_mail.DEAD_LINK)
        _record(night, member, coming)


def _record(night: Night, member: Member, coming: bool | None) -> None:
    night_lock.check_not_over(night)
    answer = {"coming": coming} | ({"playing": None} if coming is False else {})
    night.attendance.update_or_create(member=member, defaults=answer)


def arrive(*, night_id: int, user: User) -> None:
    """Mark a member present on opening the lobby, unless they or an organiser chose already."""
    with night_lock.changing(night_id) as night:
        night_lock.check_open(night)
        own, _ = night.attendance.get_or_create(member=locks.own_place(night.club, user))
        if own.playing is None:
            own.playing = True
            own.save()


def set_playing(*, night_id: int, user: User, playing: bool, member_id: int | None = None) -> None:
    """Whether to be dealt into the next game. An organiser may say so for another member."""
    with night_lock.changing(night_id) as night:
        night_lock.check_open(night)
        member = whom(night, user, member_id)
        if playing and not nights.can_play(night, member):
            why = (
                "cannot play online just now" if member.user else "needs an account to play online"
            )
            raise Refused(f"{member.name} {why}.")
        night.attendance.update_or_create(member=member, defaults={"playing": playing})


def mark_expected(*, night_id: int, user: User) -> None:
    """Mark everyone who replied yes as present."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_open(night)
        night.attendance.filter(coming=True, playing=None).update(playing=True)


def mark_everyone(*, night_id: int, user: User) -> None:
    """Mark the whole roster as present, except those who replied no or have been left out."""
    with night_lock.organising(night_id, user) as night:
        night_lock.check_open(night)
        if not night.real_cards:
            raise Refused("Online, people come in by opening the night’s page.")
        unheard = night.club.members.current().exclude(attendance__night=night)
        Attendance.objects.bulk_create(Attendance(night=night, member=it) for it in unheard)
        night.attendance.filter(playing=None).exclude(coming=False).update(playing=True)


def whom(night: Night, user: User, member_id: int | None) -> Member:
    """The member whom a command is for: oneself, or anyone if an organiser asks."""
    own = locks.own_place(night.club, user)
    if member_id in (None, own.pk):
        return own
    locks.check_organiser(night.club, user)
    member = night.club.members.filter(pk=member_id or 0, left_at=None).first()
    if member is None:
        raise Refused("That person is no longer on the roster.")
    return member
