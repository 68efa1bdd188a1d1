"""One of a club's tables: its organiser's page, and whether its game counted."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.http import SignedInRequest
from clubs.models import ClubGame, Source
from clubs.presenters import table_page
from clubs.services import table_removals
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core.access import Who, allow
from core.errors import NoSuchTable, Refused
from core.refusals import refusal_told
from games.models import Table
from games.storage import store
from games.views.actions import whole_number


@allow(Who.PROVED, "GET", "POST")
def manage(request: SignedInRequest, club_id: int, table_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    table = get_object_or_404(Table, pk=table_id, of_club__club=me.club)
    if request.method != "POST":
        return page(request, me, "table", "club", **table_page.contents(me, table))
    with refusal_told(request):
        messages.success(request, _act(request, club_id, table_id))
    return redirect(request.path)


@allow(Who.SIGNED_IN, "GET")
def counted(request: SignedInRequest, table_id: int) -> HttpResponse:
    """A part of the final standings. It is fetched, since an organiser can change it later."""
    try:
        store.load_for(table_id, request.user.pk)
    except NoSuchTable:
        raise Http404 from None
    game = ClubGame.objects.filter(source=Source.TABLE, source_id=table_id).first()
    return render(request, "clubs/seasons/_not_counted.html", {"counted": game})


def _act(request: SignedInRequest, club_id: int, table_id: int) -> str:
    user = request.user
    if person := whole_number(request.POST.get("put_out", "")):
        table_removals.put_out(club_id=club_id, user=user, table_id=table_id, person_id=person)
        return "They are out of this table."
    if person := whole_number(request.POST.get("allow_back", "")):
        table_removals.allow_back(club_id=club_id, user=user, table_id=table_id, person_id=person)
        return "You no longer keep them out of this table."
    if "close" in request.POST:
        table_removals.close(club_id=club_id, user=user, table_id=table_id)
        return "The table is closed."
    raise Refused("Choose one of the buttons on this page.")
