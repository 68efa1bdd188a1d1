"""The one-time offer of a password or sign-in code to someone who joined by name alone."""

from django.http import HttpRequest

from accounts import proof
from accounts.http import SignedInRequest

_OWED = "safekeeping_owed"


def owe(request: HttpRequest) -> None:
    request.session[_OWED] = True


def offer(request: SignedInRequest) -> bool:
    """Whether this page should make the offer. Call it only from pages shown between turns."""
    if request.method != "GET" or _OWED not in request.session:
        return False
    # A phone's table has little room, so the offer waits for any note that can be dismissed.
    if any(not note.must_stay for note in request.user.notes.current()):
        return False
    del request.session[_OWED]
    return not (request.user.has_usable_password() or proof.is_needed(request.session))
