"""Who is playing? Switching between the people on a device, adding one, and taking one off."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import devices
from accounts.devices import Device
from accounts.http import SignedInRequest, came_from, next_url
from accounts.models import KeptSignIn
from accounts.services import kept
from accounts.views.pages import detour
from core.access import Who, allow

_FULL = f"A device can keep {kept.MOST_PEOPLE} people. Take someone off it first."


@allow(Who.ANYONE, "GET", suspended=True)
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated or Device(request).knows_anyone):
        return detour("account_login", then=next_url(request))
    return render(request, "accounts/people/list.html", {"next": next_url(request)})


@allow(Who.ANYONE, "POST", suspended=True)
def switch(request: HttpRequest) -> HttpResponse:
    device, onward, user = Device(request), _onward(request), request.user
    asked = request.POST.get("person", "")
    response = redirect(onward)
    if user.is_authenticated and asked == str(user.pk):
        return response
    to = next((it for it in device.people if str(it.user_id) == asked), None)
    to = to or next((it for it in device.put_away if str(it.user_id) == asked), None)
    if to is None:
        messages.error(request, "That person is no longer on this device. They can sign in again.")
        return detour("account_people", then=onward)
    if to.put_away and len(device.people) + device.would_sign_someone_out >= kept.MOST_PEOPLE:
        messages.error(request, _FULL)
        return detour("account_people", then=onward)
    if user.is_authenticated and not device.keeps_this_person:
        if "keep" not in request.POST or device.is_full:
            return _offer_to_keep(request, onward, to)
        devices.keep_and_step_aside(request, user, response)
    if to.put_away:
        kept.keep(device=device.name, user=to.user, session_key=to.session_key)
    devices.switch(request, to, response)
    return response


@allow(Who.ANYONE, "GET", "POST", suspended=True)
@never_cache
def someone_else(request: HttpRequest) -> HttpResponse:
    """Add a person. Whoever is signed in stays on the device, and the next joins them."""
    device, onward, user = Device(request), _onward(request), request.user
    must_ask = device.would_sign_someone_out
    if must_ask and ("keep" not in request.POST or device.is_full):
        return _offer_to_keep(request, onward, None)
    if request.method != "POST":
        return detour("account_people", then=onward)
    if device.is_full:
        messages.error(request, _FULL)
        return detour("account_people", then=onward)
    # Any other page offers its own way in to someone who is signed out.
    response = detour("account_login", then=onward) if onward == "/" else redirect(onward)
    if user.is_authenticated:
        devices.keep_and_step_aside(request, user, response)
    devices.add_the_next(request)
    return response


def _offer_to_keep(request: HttpRequest, onward: str, to: KeptSignIn | None) -> HttpResponse:
    people = reverse("account_people", query={"next": onward})
    context = {"next": onward, "to": to, "after_signing_out": people if to else onward}
    return render(request, "accounts/people/keep.html", context | {"full": _FULL})


def _onward(request: HttpRequest) -> str:
    """Where to go next. A form with no `next` leads back to its own page."""
    return next_url(request, came_from(request) if request.method == "POST" else "/")


@allow(Who.ANYONE, "GET", "POST", suspended=True)
@never_cache
def take_off(request: HttpRequest, user_id: int) -> HttpResponse:
    """Remove a person from this device. Anyone who holds it may."""
    person = Device(request).holds(user_id)
    if person and request.method != "POST":
        context = {
            "person": person.user,
            "has_a_way_back": kept.has_a_way_back(person.user),
            "next": next_url(request),
        }
        return render(request, "accounts/people/take_off.html", context)
    if person:
        devices.take_off(request, person)
        messages.success(request, f"{person.user.name} is taken off this device.")
    return detour("account_people", then=next_url(request))


@allow(Who.PROVED, "GET", "POST")
def shared_devices(request: SignedInRequest) -> HttpResponse:
    """List the other devices that keep this person signed in."""
    own = kept.of_user(request.user)
    elsewhere = [it for it in own if it.session_key != request.session.session_key]
    if request.method == "POST":
        for person in elsewhere:
            if str(person.pk) == request.POST.get("kept"):
                kept.take_off(kept=person)
                messages.success(request, "You are signed out of that device.")
        return redirect("account_devices")
    everyone = kept.on_devices([it.device for it in own])
    rows = [
        {
            "kept": mine,
            "is_this_one": mine not in elsewhere,
            "others": [it.user.name for it in everyone if it.device == mine.device and it != mine],
        }
        for mine in own
    ]
    return render(request, "accounts/people/devices.html", {"rows": rows})
