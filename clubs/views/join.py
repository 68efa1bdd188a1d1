"""A club's link, and a personal one. Opening either changes nothing: a press does."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms.entrance import NameAloneForm
from accounts.services import invitations
from clubs.models import Club, Member
from clubs.selectors import memberships
from clubs.services import admission
from core import person_names
from core.access import Who, allow
from core.refusals import refusal_told

# In the session: the personal link that this browser last used, and its club.
_CLAIMED = "claimed"


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    club, user = Club.objects.filter(token=token, closed_at=None).first(), request.user
    if club is None:
        return _dead(request, personal=False)
    if not user.is_authenticated:
        return _signed_out(request, token, club=club)
    own = club.members.filter(user=user).first()
    if own and not own.left_at:
        return redirect(club)
    if _is_pressed(request):
        with refusal_told(request):
            admission.join(club_id=club.pk, user=user, token=token)
            messages.success(request, f"Welcome to {club.name}!")
            return redirect(club)
    refusal = admission.REMOVED if own and own.removed else ""
    return render(request, "clubs/join/page.html", {"club": club, "refusal": refusal})


@allow(Who.ANYONE, "GET", "POST")
@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    places = Member.objects.filter(club__closed_at=None).select_related("club")
    place, user = places.filter(token=token).first(), request.user
    if place is None:
        used, club_id = request.session.get(_CLAIMED, ("", 0))
        if used == token and places.current().filter(club=club_id, user__pk=user.pk or 0).exists():
            return redirect("club", club_id)
        return _dead(request, personal=True)
    club = place.club
    if not user.is_authenticated:
        return _signed_out(request, token, club=club, place=place)
    refusal = admission.why_not_claim(club.members.filter(user=user).first(), place)
    if not refusal and _is_pressed(request):
        with refusal_told(request):
            admission.claim(club_id=club.pk, user=user, token=token)
            request.session[_CLAIMED] = (token, club.pk)
            messages.success(request, f"Welcome to {club.name}, {place.name}!")
            return redirect(club)
    return render(
        request, "clubs/join/page.html", {"club": club, "place": place, "refusal": refusal}
    )


def _dead(request: HttpRequest, *, personal: bool) -> HttpResponse:
    """The page for a link that no longer works. It lists the viewer's clubs, for an old slip."""
    user = request.user
    places = (
        memberships.places_of(user).filter(club__closed_at=None) if user.is_authenticated else ()
    )
    context = {"personal": personal, "places": places}
    return render(request, "clubs/join/dead.html", context, status=404)


def _is_pressed(request: HttpRequest) -> bool:
    """Whether the account named by the form sent it: a shared tablet may have switched since."""
    if request.method != "POST":
        return False
    if request.POST.get("account") == str(request.user.pk):
        return True
    messages.error(request, "Someone else has signed in since that page was opened. Look again.")
    return False


def _signed_out(request: HttpRequest, token: str, **context: Any) -> HttpResponse:
    invitations.mark_invited(request, token)
    form = NameAloneForm(request, answered=False)
    if place := context.get("place"):
        form.initial["username"] = person_names.nearest(place.name)
    context |= {"next": request.path, "may_sign_up": invitations.may_sign_up(request), "form": form}
    return render(request, "clubs/join/page.html", context)
