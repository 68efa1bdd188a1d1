"""The one offer, to someone who joined by name alone, to keep their seat safe."""

from django.http import HttpRequest

from accounts import proof
from accounts.http import SignedInRequest

_OWED = "safekeeping_owed"


def owe(request: HttpRequest) -> None:
    request.session[_OWED] = True


def offer(request: SignedInRequest) -> bool:
    """For a page that is shown at a quiet moment: whether it is the one to make the offer."""
    if request.method != "GET" or _OWED not in request.session:
        return False
    # A phone's table has little room, so the offer waits for any note that can be dismissed.
    if any(not note.must_stay for note in request.user.notes.all()):
        return False
    del request.session[_OWED]
    return not (request.user.has_usable_password() or proof.is_needed(request.session))
