"""A club's championships: past winners, planning one, its terms, entries and certificate."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.http import SignedInRequest
from clubs.forms.championships import PlayersForm, ReplacementForm, TermsForm
from clubs.forms.nights import NightForm
from clubs.models import Championship, Member
from clubs.models.championship import EnteredBy
from clubs.presenters import championship_page
from clubs.selectors import nights
from clubs.services.championships import entries as entering
from clubs.services.championships import terms
from clubs.views.access import as_member, as_organiser
from clubs.views.pages import page
from core import person_names
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from games.views.actions import whole_number


@allow(Who.SIGNED_IN, "GET")
def winners(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    won = championship_page.won(Championship.objects.filter(night__club=club_id))
    return page(request, me, "championships/winners", "nights", won=won)


@allow(Who.PROVED, "GET", "POST")
def plan(request: SignedInRequest, club_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    form, chosen = NightForm(request, me.club), TermsForm(request)
    del form.fields["repeat"], form.fields["weeks"]
    if chosen.is_valid() and form.is_valid():
        with refusal_on(form):
            night = terms.plan(
                club_id=club_id,
                user=request.user,
                plan=form.plan(),
                terms=chosen.terms(),
                days=chosen.cleaned_data["days"],
            )
            return redirect("championship-entries", club_id, night.pk)
    return page(request, me, "championships/terms", "nights", form=form, terms=chosen)


@allow(Who.PROVED, "GET", "POST")
def change(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    championship = _championship(me, night_id)
    form = TermsForm(request, championship)
    if form.is_valid():
        with refusal_on(form):
            days = form.cleaned_data["days"]
            terms.change(night_id=night_id, user=request.user, terms=form.terms(), days=days)
            return redirect(championship)
    return page(request, me, "championships/terms", "nights", terms=form, championship=championship)


@allow(Who.PROVED, "GET", "POST")
def entries(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me, user = as_organiser(request, club_id), request.user
    championship = _championship(me, night_id)
    entrants = list(championship.entrants.select_related("player", "partner").order_by("pk"))
    new, replacement = _forms(request, championship, [who for it in entrants for who in it.members])
    if new.is_valid():
        with refusal_on(new):
            entering.enter(night_id=night_id, user=user, players=new.players())
            return redirect(request.path)
    elif replacement.is_valid():
        with refusal_on(replacement):
            leaver, (comer,) = replacement.cleaned_data["leaver"], replacement.players()
            entering.replace(night_id=night_id, user=user, member_id=leaver, by=comer)
            messages.success(request, "The player is replaced. The entry keeps its results.")
            return redirect(request.path)
    elif request.method == "POST" and not new.is_bound and not replacement.is_bound:
        with refusal_told(request):
            _press(request, night_id)
        return redirect(request.path)
    return page(
        request,
        me,
        "championships/entries",
        "nights",
        championship=championship,
        entrants=entrants,
        new=new,
        replacement=replacement,
        is_too_late=entering.is_too_late(championship),
        said_yes=len(entering.still_to_enter(championship)),
    )


@allow(Who.SIGNED_IN, "GET")
def certificate(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me = as_member(request, club_id)
    bracket = championship_page.bracket_of(_championship(me, night_id).night)
    if bracket is None or not bracket.champions:
        raise Http404
    return page(request, me, "championships/certificate", "nights", bracket=bracket)


def _championship(me: Member, night_id: int) -> Championship:
    return get_object_or_404(Championship, night__club=me.club, pk=night_id)


def _forms(
    request: SignedInRequest, championship: Championship, entered: list[Member]
) -> tuple[PlayersForm, ReplacementForm]:
    night = championship.night
    roster = night.club.members.current().select_related("user")
    free = [it for it in roster if it not in entered and nights.can_play(night, it)]
    for people in (free, entered):
        people.sort(key=lambda it: person_names.order(it.name))
    labels = ["Player", "Partner"] if championship.entered_by == EnteredBy.PAIRS else ["Player"]
    return (
        PlayersForm(request, "enter", labels, free, guests=night.real_cards),
        ReplacementForm(request, entered, free, guests=night.real_cards),
    )


def _press(request: SignedInRequest, night_id: int) -> None:
    if "coming" in request.POST:
        entering.enter_those_coming(night_id=night_id, user=request.user)
    for name, withdrawn in (("withdraw", True), ("back", False)):
        if entrant_id := whole_number(request.POST.get(name, "")):
            entering.set_withdrawn(
                night_id=night_id, user=request.user, entrant_id=entrant_id, withdrawn=withdrawn
            )
