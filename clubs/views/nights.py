"""A club's list of nights, planning one, its calendar file and sheets, and the fixed couples."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from accounts.http import SignedInRequest
from clubs import calendar_file
from clubs.forms.nights import NightForm
from clubs.models import Couple
from clubs.presenters import night_list, night_page
from clubs.selectors import nights
from clubs.services.nights import couples as coupling
from clubs.services.nights import schedule
from clubs.views.access import as_member, as_organiser, night_of
from clubs.views.pages import page
from core import person_names
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.views.actions import whole_number
from hosting import links


@allow(Who.SIGNED_IN, "GET")
def listing(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    coming = nights.in_view(me.club)
    lines = night_list.lines([*coming, *night_list.past(me.club, coming)], request.user)
    both = {"coming": lines[: len(coming)], "past": lines[len(coming) :]}
    return page(request, me, "nights/list", "nights", **both)


@allow(Who.PROVED, "GET", "POST")
def plan(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form = NightForm(request, me.club)
    if request.htmx:
        return page(request, me, "nights/_dates", "nights", **form.preview())
    if form.is_valid():
        with refusal_on(form):
            return redirect(schedule.schedule(club_id=club_id, user=request.user, plan=form.plan()))
    return page(request, me, "nights/plan", "nights", form=form)


@allow(Who.PROVED, "GET", "POST")
def change(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    night = night_of(me, night_id)
    form = NightForm(request, me.club, night, later="later" in request.GET)
    if request.htmx:
        return page(request, me, "nights/_dates", "nights", **form.preview())
    if form.is_valid():
        with refusal_on(form):
            told = schedule.change(
                night_id=night_id,
                user=request.user,
                plan=form.plan(),
                later=form.later,
                reason=form.cleaned_data["reason"],
            )
            return redirect(told or night)
    return page(request, me, "nights/plan", "nights", form=form, night=night)


@allow(Who.SIGNED_IN, "GET")
def calendar(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    night = night_of(as_member(request, club_id), night_id)
    content = calendar_file.of_night(night, links.absolute(night.get_absolute_url(), request))
    name = content_disposition_header(as_attachment=True, filename=f"game-night-{night.date}.ics")
    kind = calendar_file.CONTENT_TYPE
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": name})


@allow(Who.SIGNED_IN, "GET")
def sheet(request: SignedInRequest, club_id: int, night_id: int, number: int) -> HttpResponse:
    me = as_member(request, club_id)
    night = night_of(me, night_id)
    sitting = get_object_or_404(night.sittings.exclude(dealt_at=None), number=number)
    return page(request, me, "nights/sheet", "nights", **night_page.sheet(sitting, night))


@allow(Who.PROVED, "GET", "POST")
def couples(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    one, other, parted = (
        whole_number(request.POST.get(name, "")) or 0 for name in ("one", "other", "separate")
    )
    if request.method == "POST":
        with refusal_told(request):
            if parted:
                coupling.separate(club_id=club_id, user=request.user, couple_id=parted)
            else:
                coupling.join(club_id=club_id, user=request.user, one_id=one, other_id=other)
            messages.success(
                request, f"They will {'no longer ' if parted else ''}be kept together."
            )
        return redirect(request.path)
    kept = Couple.objects.filter(one__club=club_id).select_related("one", "other").order_by("pk")
    taken = {pk for it in kept for pk in (it.one_id, it.other_id)}
    single = sorted(
        me.club.members.current().exclude(pk__in=taken), key=lambda it: person_names.order(it.name)
    )
    return page(request, me, "nights/couples", "settings", couples=kept, single=single)
