"""A player's own answer to a browser that asks to get back in as them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.forms.account import NumberForm
from accounts.http import SignedInRequest, next_url
from accounts.services import seat_recovery
from accounts.views.pages import form_page
from core.access import Who, allow
from core.refusals import refusal_told


@allow(Who.PROVED, "GET", "POST")
def let_in(request: SignedInRequest) -> HttpResponse:
    """Approve a request. The number must be typed, so that a stray tap lets nobody in."""
    user, refusing = request.user, "refuse" in request.POST
    form = NumberForm(request)
    if not (refusing or form.is_valid()):
        waiting = user.return_requests.waiting().exists() and seat_recovery.may_be_asked_for(user)
        context = {"waiting": waiting, "nothing_waits": seat_recovery.NOTHING_WAITS}
        return form_page(request, "accounts/let_in.html", form, **context)
    number = None if refusing else form.cleaned_data["number"]
    with refusal_told(request):
        matched = seat_recovery.answer(user=user, by=user, number=number)
        tell_the_outcome(request, matched=matched, refused=refusing)
    return redirect(next_url(request))


def tell_the_outcome(request: SignedInRequest, *, matched: bool, refused: bool) -> None:
    if matched:
        messages.success(request, "The number matched. That browser can go in now.")
    elif refused:
        messages.success(request, "The request is turned down. Nobody was let in.")
    else:
        messages.error(
            request, "That was not the number, so nobody was let in. They can ask again."
        )
