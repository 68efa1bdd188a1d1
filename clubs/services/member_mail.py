"""Mail to the address on the roster. After one first message, it goes only to who has said yes."""

from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from clubs.models import MailConsent, Member, Night, Reach
from clubs.selectors import reach
from clubs.services import locks
from core import limits
from core.errors import Refused
from hosting import links
from hosting.models import Site
from notifications.models import Letter

DEAD_LINK = "This link no longer works. Ask an organiser of the club."


def ask(member: Member, *, by: User) -> bool:
    """Send the first message, if it is due and within the limits. The caller has locked the club.

    It holds none of an organiser's own sentences, so it is of no use for writing to strangers.
    """
    if reach.of(member) != Reach.UNASKED:
        return False
    try:
        limits.spend("club_mail_first", by.pk)
        limits.spend("club_mail_to", member.email.lower())
    except limits.LimitReached:
        return False
    forget(member)
    consent = MailConsent.objects.create(member=member, address=member.email)
    subject = f"May “{member.club.name}” send you email?"
    _queue(consent, "first", subject, "clubs/mail/first.txt", {})
    return True


def send(member: Member, *, topic: str, title: str, body: str, night: Night | None) -> None:
    """For a member whose reach is `Reach.MAIL`. It replaces an unsent mail on the same topic."""
    consent = reach.consent_of(member)
    assert consent
    assert consent.agreed
    subject = f"{title} - {member.club.name}"
    _queue(consent, topic, subject, "clubs/mail/news.txt", {"body": body, "night": night})


@transaction.atomic
def answer(*, consent: MailConsent, agreed: bool) -> None:
    """Say yes to mail, or stop it. A closed club's can be stopped too."""
    locks.lock(consent.member.club_id)
    if not MailConsent.objects.filter(pk=consent.pk).update(agreed=agreed):
        raise Refused(DEAD_LINK)
    if not agreed:
        withdraw(consent.member)


def forget(member: Member) -> None:
    """Drop the consent, and with it the links in old mail and whatever is still unsent."""
    MailConsent.objects.filter(member=member).delete()
    withdraw(member)


def withdraw(member: Member) -> None:
    Letter.objects.filter(topic__startswith=f"member:{member.pk}:").delete()


def withdraw_topic(topic: str) -> None:
    Letter.objects.filter(topic__startswith="member:", topic__endswith=f":{topic}").delete()


def _queue(
    consent: MailConsent, topic: str, subject: str, template: str, values: dict[str, object]
) -> None:
    topic = f"member:{consent.member_id}:{topic}"
    stop_link = links.absolute(reverse("club-mail-stop", args=[consent.token]))
    common = {
        "member": consent.member,
        "site": Site.current(),
        "link": links.absolute(consent.get_absolute_url()),
        "stop_link": stop_link,
    }
    Letter.objects.filter(topic=topic).delete()
    Letter.objects.create(
        recipient=consent.address,
        subject=" ".join(subject.split()),
        body=render_to_string(template, common | values),
        topic=topic,
        stop_link=stop_link,
    )
