"""The admins' part when a browser asks to get back in as a player."""

from datetime import datetime
from typing import Any

from django.urls import reverse

from accounts.models import ReturnRequest, User
from accounts.services import notes, seat_recovery
from moderation.models import Kind
from moderation.services.logged_actions import Decision, logged
from notifications.models import Call
from notifications.services import notify


def tell_the_admins(*, user: User, until: datetime, **_: Any) -> None:
    path = reverse("admin:let_back_in", args=[user.pk])
    about: dict[str, Any] = {"topic": seat_recovery.topic(user), "path": path}
    for admin in User.objects.filter(is_superuser=True, is_staff=True, is_active=True):
        text = f"{user.name} has asked to be let back in."
        notes.tell(user=admin, text=text, expires_at=until, **about)
        notify(
            user_id=admin.pk,
            kind="nudge",
            title=f"{user.name} is trying to get back in",
            body="Ask them for the number on their screen, and tap it.",
            **about,
        )


def still_wanted(call: Call) -> bool:
    about, _, user_id = call.topic.partition(":")
    return about != "return" or ReturnRequest.objects.waiting().filter(user=int(user_id)).exists()


def answer(*, player: User, by: User, number: int | None) -> bool:
    """Answer a request. No reason is asked for, so that it takes one tap; it is still logged."""
    decision = Decision(by, "The number matched.")
    with logged(Kind.LET_BACK_IN, decision, player=player) as action:
        let_in = seat_recovery.answer(user=player, by=by, number=number)
        if not let_in:
            action.kind = Kind.KEEP_OUT
            action.reason = "Turned down." if number is None else "The number did not match."
        return let_in
