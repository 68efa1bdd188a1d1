"""How a night is ranked, and its results or a month's as text to copy."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.http import SignedInRequest
from clubs.forms.ranking import NightRankingForm
from clubs.presenters import newsletter
from clubs.services.nights import ranking_terms
from clubs.views.access import as_member, as_organiser, night_of
from clubs.views.pages import page
from core.access import Who, allow
from core.refusals import refusal_on


@allow(Who.PROVED, "GET", "POST")
def terms(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    night = night_of(me, night_id)
    measure, *tie_breaks = night.ranked_by
    form = NightRankingForm(
        request, initial={"measure": measure, **NightRankingForm.showing(tie_breaks)}
    )
    if form.is_valid():
        with refusal_on(form):
            as_usual = form.cleaned_data["as_usual"]
            ranking_terms.choose(
                night_id=night_id, user=request.user, ranking=form.ranking, as_usual=as_usual
            )
            return redirect(night)
    return page(request, me, "nights/ranking_terms", "nights", form=form, night=night)


@allow(Who.SIGNED_IN, "GET")
def text(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    """With `?month`, of the whole month in which the night is."""
    me = as_member(request, club_id)
    night, whole_month = night_of(me, night_id), "month" in request.GET
    said = newsletter.of_month(me.club, night.date) if whole_month else newsletter.of_night(night)
    context = {"night": night, "whole_month": whole_month, "text": said}
    return page(request, me, "nights/results", "nights", **context)
