"""A night's page for the room's television, and the organiser's page that sets it up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest
from clubs.forms.ranking import ClockForm
from clubs.models import Television
from clubs.presenters import television_page
from clubs.services.nights import television
from clubs.views.access import as_organiser, night_of
from clubs.views.pages import page
from core.access import Who, allow
from core.refusals import refusal_on, refusal_told
from hosting import links


@allow(Who.ANYONE, "GET")
@never_cache
def screen(request: HttpRequest, token: str) -> HttpResponse:
    """The same for every viewer. With `?slides`, the part that the page polls."""
    found = Television.objects.select_related("night__club")
    own = found.filter(token=token.replace("-", "").lower()).first()
    if own is None or not own.is_current:
        raise Http404
    name = "_slides" if "slides" in request.GET else "screen"
    response = render(request, f"clubs/television/{name}.html", television_page.contents(own))
    response["X-Robots-Tag"] = "noindex"
    return response


@allow(Who.PROVED, "GET", "POST")
def set_up(request: SignedInRequest, club_id: int, night_id: int) -> HttpResponse:
    me = as_organiser(request, club_id)
    night, step = night_of(me, night_id), request.POST.get("do")
    if step in ("link", "stop"):
        with refusal_told(request):
            if step == "link":
                replacing = request.POST.get("replacing", "")
                television.make_link(night_id=night_id, user=request.user, replacing=replacing)
            else:
                television.stop_clock(night_id=night_id, user=request.user)
        return redirect(request.path)
    own = Television.objects.filter(night=night).first()
    form = ClockForm(request, initial={"minutes": own and own.clock_minutes})
    if form.is_valid():
        with refusal_on(form):
            television.start_clock(night_id=night_id, user=request.user, **form.cleaned_data)
            return redirect(request.path)
    link = links.absolute(own.get_absolute_url(), request) if own else ""
    context = {"night": night, "television": own, "link": link, "form": form}
    return page(request, me, "television/set_up", "nights", **context)
