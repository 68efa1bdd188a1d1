"""Who may sign up."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Invitation, User
from hosting.models import Site

DAYS = 14
_INVITED = "invited"


def make(*, by: User) -> Invitation:
    return Invitation.objects.create(made_by=by, expires_at=timezone.now() + timedelta(days=DAYS))


def withdraw(*, invitation_id: int) -> None:
    Invitation.objects.filter(pk=invitation_id).delete()


def mark_invited(request: HttpRequest) -> None:
    """Remember that this browser followed a private table's link, or an admin's."""
    if not is_invited(request):
        request.session[_INVITED] = True


def is_invited(request: HttpRequest) -> bool:
    return _INVITED in request.session


def may_sign_up(request: HttpRequest) -> bool:
    mode = Site.current().sign_up
    return mode == "open" or (mode == "invitation" and is_invited(request))
