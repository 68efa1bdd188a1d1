"""A table's chat: a side panel, a part of the waiting room, and a page."""

from django.db.models import Q
from django.http import HttpResponse, JsonResponse

from accounts.http import SignedInRequest
from accounts.models import User
from core.access import Who, allow
from core.errors import Refused
from games.models import ChatMessage, Seat
from games.presenters import chat_panel
from games.services import chat
from games.storage import store
from games.views import actions
from games.views.access import own_table
from games.views.actions import Handler


@allow(Who.SIGNED_IN, "GET", "POST")
def table_chat(request: SignedInRequest, table_id: int) -> HttpResponse:
    snapshot, reply = own_table(request, table_id), None
    if request.method == "POST":
        asked = next((name for name in HANDLERS if name in request.POST), "text")
        reply = actions.attempt(request, table_id, HANDLERS, asked)
        if not reply.refused and not request.htmx:
            return actions.go(request, request.path, reply)
        snapshot = store.load(table_id)
    context = {
        "chat": chat_panel.of_table(snapshot, request.user),
        "reply": reply,
        # With htmx the box is left as it is, since its owner may have gone on typing.
        "typed": "" if request.htmx else request.POST.get("text", ""),
        "typed_call": "" if request.htmx else request.POST.get("call", ""),
    }
    return actions.panel(request, table_id, "chat", "Chat", context)


@allow(Who.SIGNED_IN, "GET", "POST", come_back=False)
def news(request: SignedInRequest, table_id: int) -> HttpResponse:
    """A POST first marks the chat as read, as far as the message that it names."""
    snapshot = own_table(request, table_id)
    if through := actions.whole_number(request.POST.get("read", "")):
        chat.mark_read(table_id=table_id, user=request.user, through=through)
    return JsonResponse(chat_panel.news(snapshot, request.user))


def _say(request: SignedInRequest, table_id: int) -> None:
    chat.say(table_id=table_id, user=request.user, text=request.POST.get("text", ""))


def _pin_call(request: SignedInRequest, table_id: int) -> str:
    link = request.POST["call"]
    chat.pin_call(table_id=table_id, user=request.user, link=link)
    return (
        "The players now have a “Join the call” button." if link.strip() else "No call is pinned."
    )


def _mute(request: SignedInRequest, table_id: int) -> str:
    speaker = _speaker(table_id, request.POST["mute"])
    chat.mute(by=request.user, muted=speaker)
    return f"You will not see messages from {speaker.name}. They are not told."


def _unmute(request: SignedInRequest, table_id: int) -> None:
    chat.unmute(by=request.user, muted=_speaker(table_id, request.POST["unmute"]))


def _speaker(table_id: int, user_id: str) -> User:
    here = Q(pk__in=Seat.objects.filter(table=table_id).values("user"))
    spoke = Q(pk__in=ChatMessage.objects.filter(table=table_id).values("user"))
    speaker = User.objects.filter(here | spoke, pk=actions.whole_number(user_id) or 0).first()
    if speaker is None:
        raise Refused("That player is not at this table.")
    return speaker


HANDLERS: dict[str, Handler] = {"text": _say, "mute": _mute, "unmute": _unmute, "call": _pin_call}
