"""A member's phone and email address, and their own calendar link."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest
from clubs import calendar_file
from clubs.forms.contact import ContactForm
from clubs.models import CalendarLink, Night
from clubs.selectors import nights, reach
from clubs.services import contacts
from clubs.views.access import as_member
from clubs.views.pages import page
from core.access import Who, allow
from core.refusals import refusal_on
from hosting import links

REPLACED = "This is the new link. The old one no longer works, so subscribe again."


@allow(Who.PROVED, "GET", "POST")
def details(request: SignedInRequest, club_id: int, member_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    if me.pk != member_id and not me.is_organiser:
        raise PermissionDenied("Only an organiser of the club can do that.")
    member = get_object_or_404(me.club.members.current(), pk=member_id)
    form = ContactForm(request, initial={"phone": member.phone, "email": member.email})
    if form.is_valid():
        with refusal_on(form):
            given = form.cleaned_data
            if contacts.save(club_id=club_id, user=request.user, member_id=member_id, **given):
                messages.success(request, "Saved. One email now asks whether the club may write.")
            else:
                messages.success(request, "Saved.")
            return redirect(request.path)
    context = {"member": member, "reach": reach.of(member)}
    return page(request, me, "members/contact", "members", form=form, **context)


@allow(Who.PROVED, "GET", "POST")
def subscribe(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    link = contacts.calendar_link(me)
    if request.method == "POST":
        contacts.replace_calendar_link(link, old=request.POST.get("old", ""))
        messages.success(request, REPLACED)
        return redirect(request.path)
    return page(request, me, "nights/subscribe", "nights", **addresses_of(link, request))


@allow(Who.ANYONE, "GET")
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    link = CalendarLink.objects.filter(token=token).first()
    if link is None or not link.is_current:
        raise Http404

    def url_of(night: Night) -> str:
        return links.absolute(night.get_absolute_url(), request) if link.user_id else ""

    club = link.member.club
    content = calendar_file.of_club(club, nights.for_a_calendar(club), url_of)
    return HttpResponse(content, content_type=calendar_file.CONTENT_TYPE)


def addresses_of(link: CalendarLink, request: HttpRequest) -> dict[str, str]:
    address = links.absolute(link.get_absolute_url(), request)
    webcal = f"webcal://{address.partition('://')[2]}"
    return {"feed": address, "webcal": webcal, "feed_token": link.token}
