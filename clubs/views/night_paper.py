"""A game with real cards on paper: its slips, its final totals, and changing a player."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.http import SignedInRequest
from clubs.forms.seats import SeatChangeForm
from clubs.forms.totals import SlipForm
from clubs.models import Member, Sitting
from clubs.presenters import night_page
from clubs.selectors import paper
from clubs.services.nights import seat_changes
from clubs.services.nights import totals as final_totals
from clubs.views.access import as_member, as_organiser, night_of
from clubs.views.pages import page
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_on

ROUNDS_TO_A_TARGET = 8  # The rows on a slip, where the number of rounds is not known.


@allow(Who.SIGNED_IN, "GET")
def slips(request: SignedInRequest, club_id: int, night_id: int, number: int) -> HttpResponse:
    me = as_member(request, club_id)
    sitting = _sitting(me, night_id, number)
    tables = paper.tables(sitting)
    if not tables:
        return redirect("night-sheet", club_id, night_id, number)
    scores = tables[0].scores
    has_target = scores.pad.card_game.target(scores.pad.house_rules)
    rounds = range(1, (ROUNDS_TO_A_TARGET if has_target else scores.most_rounds) + 1)
    heading = night_page.game_heading(sitting)
    return page(request, me, "nights/slips", "nights", **heading, tables=tables, rounds=rounds)


@allow(Who.PROVED, "GET", "POST")
def totals(request: SignedInRequest, club_id: int, night_id: int, number: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    sitting = _sitting(me, night_id, number)
    unsaved, refusal = {}, ""
    if request.method == "POST":
        sent = [SlipForm(it, request.POST) for it in paper.tables(sitting)]
        changed = {it.table.row.pk: it for it in sent if not it.is_untouched}
        typed = [it.slip() for it in changed.values() if it.is_valid()]
        try:
            held = final_totals.enter(
                night_id=night_id, user=request.user, number=number, slips=typed
            )
        except Refused as refused:
            unsaved, refusal = {pk: list[str]() for pk in changed}, str(refused)
        else:
            unsaved = {pk: [] for pk, it in changed.items() if it.errors} | held
        if not (unsaved or refusal):
            if changed:
                messages.success(request, f"The totals of game {number} are saved.")
            return redirect(sitting.night)
    forms = []
    for table in paper.tables(sitting):
        forms.append(SlipForm(table, request.POST if table.row.pk in unsaved else None))
        forms[-1].queries = unsaved.get(table.row.pk, [])
    values = {"forms": forms, "refusal": refusal, "unsaved": len(unsaved)}
    return page(
        request, me, "nights/totals", "nights", **night_page.game_heading(sitting), **values
    )


@allow(Who.PROVED, "GET", "POST")
def change_seat(request: SignedInRequest, club_id: int, night_id: int, number: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    sitting = _sitting(me, night_id, number)
    form = SeatChangeForm(request, sitting)
    if form.is_valid():
        with refusal_on(form):
            version, asked = request.POST.get("version", ""), form.cleaned_data
            seat_changes.give_seat(night_id=night_id, user=request.user, version=version, **asked)
            messages.success(request, "The seat is changed, on its score pad too.")
            return redirect(sitting.night)
    heading = night_page.game_heading(sitting)
    return page(request, me, "nights/seat_change", "nights", **heading, form=form)


def _sitting(me: Member, night_id: int, number: int) -> Sitting:
    return get_object_or_404(night_of(me, night_id).sittings.exclude(dealt_at=None), number=number)
