"""A member's phone, email address and calendar link, and what becomes of them as people go."""

from typing import Any

from django.db import transaction

from accounts.models import User
from clubs.models import CalendarLink, MailConsent, Member, Recipient
from clubs.services import locks, member_mail
from core.errors import Refused
from core.tokens import new_token


@transaction.atomic
def save(*, club_id: int, user: User, member_id: int, phone: str, email: str) -> bool:
    """For an organiser or the member. Returns whether a first message has gone to the address."""
    club = locks.lock(club_id)
    own = locks.own_place(club, user)
    if own.pk != member_id:
        locks.check_organiser(club, user)
    if club.closed_at and (phone or email):
        raise Refused("This club has been closed, so these can only be removed.")
    member = club.members.filter(pk=member_id, left_at=None).first()
    if member is None:
        raise Refused("That person is no longer on the roster.")
    if email.lower() != member.email.lower():
        member_mail.forget(member)
    if own == member and (phone, email) != (member.phone, member.email):
        member.contact_by_account = True
    member.phone, member.email = phone, email
    member.save()
    return member_mail.ask(member, by=user)


def calendar_link(member: Member, consent: MailConsent | None = None) -> CalendarLink:
    """The link of the member's account, or of the reader of their mail. Made when first needed."""
    if consent:
        return CalendarLink.objects.get_or_create(consent=consent, defaults={"member": member})[0]
    return CalendarLink.objects.get_or_create(member=member, user=member.user)[0]


def replace_calendar_link(link: CalendarLink, *, old: str) -> None:
    """It takes the old token, so that a double tap replaces it once."""
    if link.token == old:
        CalendarLink.objects.filter(pk=link.pk, token=old).update(token=new_token())


def erase(member: Member) -> None:
    """Empty the phone and the address, in the database and in this instance."""
    member.phone, member.email, member.contact_by_account = "", "", False
    member.save(update_fields=["phone", "email", "contact_by_account"])
    member_mail.forget(member)


def left(*, member: Member, **_: Any) -> None:
    erase(member)
    member.calendar_links.all().delete()
    member.received.all().delete()


def unclaimed(member: Member) -> None:
    """The account goes, and takes what it gave and was given."""
    member.calendar_links.exclude(user=None).delete()
    if member.contact_by_account:
        erase(member)


def merged(*, kept: Member, dropped: Member, **_: Any) -> None:
    """The kept member gains what they lack. A consent goes with its address."""
    if dropped.email and not kept.email:
        member_mail.forget(kept)
        MailConsent.objects.filter(member=dropped).update(member=kept)
        dropped.calendar_links.filter(user=None).update(member=kept)
    kept.phone, kept.email = kept.phone or dropped.phone, kept.email or dropped.email
    kept.contact_by_account |= dropped.contact_by_account
    kept.save(update_fields=["phone", "email", "contact_by_account"])
    dropped.calendar_links.exclude(user=None).update(member=kept)
    dropped.announcements.update(author=kept)
    both = Recipient.objects.filter(member=kept).values("announcement")
    dropped.received.exclude(announcement__in=both).update(member=kept)
    left(member=dropped)
