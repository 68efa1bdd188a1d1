"""A table's chat: a side panel, a part of the waiting room, and a page."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest, by_htmx
from accounts.models import User
from accounts.views.pages import get_or_post
from games.models import ChatMessage, Seat
from games.pages import talk
from games.services import chat
from games.services.errors import Refused
from games.views import acting
from games.views.access import own_table
from games.views.acting import Action


@get_or_post
@never_cache
@login_required
def table_chat(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot, outcome = own_table(request, table_id), None
    if request.method == "POST":
        asked = next((name for name in ACTIONS if name in request.POST), "text")
        outcome = acting.attempt(request, table_id, ACTIONS, asked)
        if not outcome.refused and not by_htmx(request):
            return acting.go(request, request.path, outcome)
    context = {
        "chat": talk.of_table(snapshot, request.user),
        "outcome": outcome,
        # With htmx the box is left as it is, since its owner may have gone on typing.
        "typed": "" if by_htmx(request) else request.POST.get("text", ""),
    }
    return acting.panel(request, table_id, "chat", "Chat", context)


def _say(request: SignedInRequest, table_id: int) -> None:
    chat.say(table_id=table_id, user=request.user, text=request.POST.get("text", ""))


def _mute(request: SignedInRequest, table_id: int) -> str:
    speaker = _speaker(table_id, request.POST["mute"])
    chat.mute(by=request.user, muted=speaker)
    return f"You will not see messages from {speaker.name}. They are not told."


def _unmute(request: SignedInRequest, table_id: int) -> None:
    chat.unmute(by=request.user, muted=_speaker(table_id, request.POST["unmute"]))


def _speaker(table_id: int, user_id: str) -> User:
    here = Q(pk__in=Seat.objects.filter(table=table_id).values("user"))
    spoke = Q(pk__in=ChatMessage.objects.filter(table=table_id).values("user"))
    speaker = User.objects.filter(here | spoke, pk=acting.whole_number(user_id) or 0).first()
    if speaker is None:
        raise Refused("That player is not at this table.")
    return speaker


ACTIONS: dict[str, Action] = {"text": _say, "mute": _mute, "unmute": _unmute}
