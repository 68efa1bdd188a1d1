"""The page behind the link in a member's mail. It needs no account: the link is the proof.

Opening a link changes nothing, because mail scanners open links.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from clubs.models import MailConsent
from clubs.presenters import night_list
from clubs.services import contacts, member_mail
from clubs.services.nights import attendance
from clubs.views.contact import REPLACED, addresses_of
from core import limits
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_told
from games.views.actions import whole_number


def _by_link(
    view: Callable[[HttpRequest, MailConsent], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def find(request: HttpRequest, token: str) -> HttpResponse:
        consent = MailConsent.objects.select_related("member__club").filter(token=token).first()
        if consent is None or not consent.is_current:
            context = {"why": member_mail.DEAD_LINK}
            return render(request, "clubs/mail/dead.html", context, status=HTTPStatus.NOT_FOUND)
        return view(request, consent)

    return never_cache(find)


@allow(Who.ANYONE, "GET", "POST")
@_by_link
def page(request: HttpRequest, consent: MailConsent) -> HttpResponse:
    member = consent.member
    if request.method == "POST":
        with refusal_told(request):
            limits.spend("nights", f"member-{member.pk}")
            messages.success(request, _act(request, consent))
        return redirect(request.get_full_path())
    context: dict[str, object] = {"consent": consent, "member": member, "club": member.club}
    if consent.agreed and not (member.user and member.user.refusal):
        context["lines"] = night_list.to_answer(member, whole_number(request.GET.get("night", "")))
        context |= addresses_of(contacts.calendar_link(member, consent), request)
    return render(request, "clubs/mail/page.html", context)


@allow(Who.ANYONE, "GET", "POST", suspended=True)
@csrf_exempt  # A mail program posts here with no cookie.
@_by_link
def stop(request: HttpRequest, consent: MailConsent) -> HttpResponse:
    if request.method == "POST":
        with refusal_told(request):
            member_mail.answer(consent=consent, agreed=False)
            consent.agreed = False
    return render(request, "clubs/mail/stop.html", {"consent": consent})


def _act(request: HttpRequest, consent: MailConsent) -> str:
    """Do what the pressed button asks, and say what was done."""
    sent = request.POST
    if sent.get("agreed") == "yes":
        member_mail.answer(consent=consent, agreed=True)
        return "Thank you. The club’s emails will come to you."
    if "old" in sent:
        contacts.replace_calendar_link(
            contacts.calendar_link(consent.member, consent), old=sent["old"]
        )
        return REPLACED
    if sent.get("coming") not in ("yes", "no"):
        raise Refused("Answer yes or no.")
    coming, night_id = sent["coming"] == "yes", whole_number(sent.get("night", "")) or 0
    attendance.reply_by_mail(consent=consent, night_id=night_id, coming=coming)
    return "Thank you. You are coming." if coming else "Thank you. You can’t come."
