"""A step of `restore`: access to a club or a pad that was revoked since stays revoked."""

from collections.abc import Callable, Iterator
from typing import Any

from clubs.models import CalendarLink, Club, MailConsent, Member, Television, television
from clubs.services import departures, member_mail, members
from core.tokens import new_token
from hosting.backups.replaced import Replaced
from scorepad.models import Pad

_COLUMNS = ("pk", "added_at", "user", "is_organiser", "token", "left_at", "removed", "merged_into")


def keep_out(replaced: Replaced) -> Iterator[str]:
    rows = {
        (it["pk"], it["added_at"]): it for it in replaced.rows(Member.objects.values(*_COLUMNS))
    }
    places = links = 0
    for member in list(Member.objects.current().select_related("club", "user")):
        row = rows.get((member.pk, member.added_at))
        if row is None:
            continue
        if _lose_again(member, row, is_later=replaced.is_later):
            places += 1
            member.save()
        elif replaced.is_later and member.token and member.token != row["token"]:
            links += 1
            member.token = new_token() if row["token"] or row["user"] else ""
            member.save()
    if places:
        for club in Club.objects.exclude(pk__in=Member.objects.organisers().values("club")):
            departures.keep_organised(club)
        yield f"Club members who were removed or demoted since the backup, and stay so: {places}"
    if replaced.is_later:
        links += _keep_contact_choices(replaced)
    links += _replace_links(Television, replaced, television.new_token)
    if links := links + _replace_links(Club, replaced) + _replace_links(Pad, replaced):
        yield (
            f"Links to clubs and score pads that were used or replaced since the backup: {links}. "
            "They stay dead, so send new ones to whoever needs them."
        )


def _lose_again(member: Member, row: dict[str, Any], *, is_later: bool) -> bool:
    if row["removed"]:
        members.take_off_roster(member)
    elif not is_later or member.user is None or row["merged_into"]:
        return False
    elif row["user"] != member.user_id:
        members.unclaim(member)
    elif member.is_organiser and not row["is_organiser"]:
        member.is_organiser = False
    else:
        return False
    return True


def _keep_contact_choices(replaced: Replaced) -> int:
    """Removed details stay removed, and stopped mail stopped. Returns the calendar links lost."""
    details = Member.objects.values_list("pk", "added_at", "phone", "email")
    for pk, added_at, phone, email in replaced.rows(details):
        Member.objects.current().filter(pk=pk, added_at=added_at).update(phone=phone, email=email)
    answers = dict(replaced.rows(MailConsent.objects.values_list("token", "agreed")))
    for consent in MailConsent.objects.select_related("member"):
        if consent.token not in answers:
            member_mail.forget(consent.member)
        elif answers[consent.token] is False:
            member_mail.answer(consent=consent, agreed=False)
    alive = set(replaced.rows(CalendarLink.objects.values_list("token", flat=True)))
    dead = [it.pk for it in CalendarLink.objects.all() if it.token not in alive]
    CalendarLink.objects.filter(pk__in=dead).delete()
    return len(dead)


def _replace_links(
    model: type[Club | Pad | Television], replaced: Replaced, fresh: Callable[[], str] = new_token
) -> int:
    """Give changed links a new token, since either database may hold the revoked one."""
    links = model.objects.values_list("pk", "created_at", "token")
    theirs = {(pk, made): token for pk, made, token in replaced.rows(links)}
    changed = [pk for pk, made, token in links if theirs.get((pk, made), token) != token]
    for pk in changed:
        model.objects.filter(pk=pk).update(token=fresh())
    return len(changed)
