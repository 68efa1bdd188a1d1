"""The ways to bring someone to a table. They hold its link, so they are for its players alone."""

from typing import Any

from django.urls import reverse

from accounts.http import SignedInRequest
from core import person_names
from games.models import Invitation
from games.selectors import access
from games.storage.snapshot import Snapshot
from hosting import links


def ways(request: SignedInRequest, table: Snapshot) -> dict[str, Any]:
    link = links.absolute(reverse("join", args=[table.token]), request)
    invited = [it.user for it in Invitation.objects.filter(table=table.id).select_related("user")]
    known = access.acquaintances(request.user).exclude(pk__in=table.people)
    friends = sorted(known, key=lambda user: person_names.order(user.name))
    return {
        "link": link,
        "code": f"{table.code[:3]} {table.code[3:]}",
        "may_replace": table.may_host(request.user.pk),
        "invited": [user.name for user in invited],
        "friends": [user for user in friends if user not in invited],
    }
