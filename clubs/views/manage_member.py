"""An organiser's page about one member, and its buttons."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.http import SignedInRequest
from clubs.forms.members import NameForm
from clubs.presenters import roster_page
from clubs.services import members, merges
from clubs.views.access import as_organiser
from clubs.views.pages import page
from core.access import Who, allow
from core.errors import Refused
from core.refusals import refusal_on, refusal_told
from games.views.actions import whole_number
from hosting import links

# Each button's service, and what is said after it.
ACTIONS: dict[str, tuple[Callable[..., None], str]] = {
    "make-link": (members.make_link, "{} has a new personal link."),
    "withdraw-link": (members.withdraw_link, "{}’s link no longer works."),
    "undo-claim": (members.undo_claim, "{}’s place is free again, and has a new link."),
    "promote": (members.promote, "{} is an organiser."),
    "demote": (members.demote, "{} is no longer an organiser."),
    "remove": (members.remove, "{} is no longer on the roster."),
    "bring-back": (members.bring_back, "{} is back on the roster."),
}


@allow(Who.PROVED, "GET", "POST")
def manage(request: SignedInRequest, club_id: int, member_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    member = get_object_or_404(me.club.members.select_related("user"), pk=member_id)
    if member.merged_into_id:
        return redirect("club-manage", club_id, member.merged_into_id)
    form = NameForm(request, initial={"name": member.name})
    if form.is_valid():
        with refusal_on(form):
            name = form.cleaned_data["name"]
            members.rename(club_id=club_id, user=request.user, member_id=member_id, name=name)
            messages.success(request, f"The club knows them as {name}.")
            return redirect(request.path)
    context = {
        "member": member,
        "link": member.token and links.absolute(member.claim_path, request),
        "duplicates": roster_page.duplicates_of(member),
    }
    return page(request, me, "members/manage", "members", form=form, **context)


@allow(Who.PROVED, "POST")
def act(request: SignedInRequest, club_id: int, member_id: int, action: str) -> HttpResponse:
    me = as_organiser(request, club_id)
    member = get_object_or_404(me.club.members.all(), pk=member_id)
    if action not in ACTIONS:
        raise Http404
    service, done = ACTIONS[action]
    with refusal_told(request):
        service(club_id=club_id, user=request.user, member_id=member_id)
        messages.success(request, done.format(member.name))
        if action == "remove" or member == me:
            return redirect("club-members", club_id)
    return redirect("club-manage", club_id, member_id)


@allow(Who.PROVED, "GET", "POST")
def merge(request: SignedInRequest, club_id: int, member_id: int) -> HttpResponse:
    """A merge cannot be undone, so its page first says what it would do."""
    me = as_organiser(request, club_id)
    kept = get_object_or_404(me.club.members.select_related("user"), pk=member_id)
    others = me.club.members.exclude(pk=member_id).select_related("user")
    dropped = others.filter(pk=whole_number(request.GET.get("with", "")) or 0).first()
    with refusal_told(request):
        if dropped is None:
            raise Refused("Choose the other name from the list.")
        if request.method == "POST":
            merges.merge(club_id=club_id, user=request.user, kept_id=kept.pk, dropped_id=dropped.pk)
            messages.success(request, f"The two are now one, as {kept.name}.")
        elif refusal := merges.why_not(kept, dropped):
            raise Refused(refusal)
        elif not dropped.merged_into_id:
            both = {"kept": kept, "dropped": dropped, "account": kept.user or dropped.user}
            return page(request, me, "members/merge", "members", **both)
    return redirect("club-manage", club_id, member_id)
