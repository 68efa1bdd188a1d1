"""The people on the device that sent a request, and switching between them.

A request still belongs to one person: the one in its session cookie. A second cookie names the
device, and a switch puts another of that device's sessions in the first.
"""

import hashlib
import time
from collections.abc import Mapping
from functools import cached_property

from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from accounts import proof, sessions
from accounts.models import KeptSignIn, User
from accounts.services import codes, kept

COOKIE = "device"
# Key in an anonymous session: the time until which a new sign-in is kept on the device.
_ADDING_UNTIL = "adding_until"
_ADDING_SECONDS = 30 * 60


def named_in(cookies: Mapping[str, str]) -> str:
    """The device's id in the database, or nothing if it has never kept a sign-in."""
    token = cookies.get(COOKIE, "")
    return hashlib.sha256(token.encode(errors="replace")).hexdigest() if token else ""


class Device:
    """The device that sent a request. It queries lazily, and only if there is a device cookie."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.name = named_in(request.COOKIES)

    @cached_property
    def people(self) -> list[KeptSignIn]:
        return kept.on_device(self.name)

    @cached_property
    def put_away(self) -> list[KeptSignIn]:
        return kept.put_away_on(self.name)

    @property
    def knows_anyone(self) -> bool:
        return bool(self.people or self.put_away)

    @property
    def others(self) -> list[KeptSignIn]:
        return [it for it in self.people if it.user_id != self.request.user.pk]

    @property
    def keeps_this_person(self) -> bool:
        return any(it.session_key == self.request.session.session_key for it in self.people)

    @property
    def would_sign_someone_out(self) -> bool:
        """Whether the person who is signed in would be lost if someone else took over."""
        return self.request.user.is_authenticated and not self.keeps_this_person

    @property
    def is_full(self) -> bool:
        return len(self.people) >= kept.MOST_PEOPLE

    @property
    def is_adding(self) -> bool:
        return bool(self.request.session.get(_ADDING_UNTIL, 0) > time.time() and self.people)

    @property
    def needs_proof(self) -> bool:
        return proof.is_needed(self.request.session)

    def holds(self, user_id: int | None) -> KeptSignIn | None:
        return next((it for it in self.people if it.user_id == user_id), None)


def context(request: HttpRequest) -> dict[str, Device]:
    return {"device": Device(request)}


def keep_and_step_aside(request: HttpRequest, user: User, response: HttpResponse) -> None:
    """Keeps the person who is signed in, and leaves the device signed in as nobody."""
    key = request.session.session_key or ""
    # Derive the new cookie from the session, so both requests of a double tap get the same one.
    fresh = salted_hmac("accounts.device", key, algorithm="sha256").hexdigest()
    token = request.COOKIES[COOKIE] if Device(request).knows_anyone else fresh
    kept.keep(device=named_in({COOKIE: token}), user=user, session_key=key)
    _set_cookie(response, token)
    _set_aside(request, user)


def step_aside(request: HttpRequest) -> None:
    """Leaves the device signed in as nobody. A kept person's session lives on; any other ends."""
    user = request.user
    if user.is_authenticated and Device(request).keeps_this_person:
        _set_aside(request, user)
    else:
        logout(request)


def add_the_next(request: HttpRequest) -> None:
    request.session[_ADDING_UNTIL] = time.time() + _ADDING_SECONDS


def signed_in(request: HttpRequest, user: User) -> None:
    """Keep the sign-in of someone who was being added to this device, or was kept here before."""
    device = Device(request)
    wanted = device.is_adding and not device.is_full
    request.session.pop(_ADDING_UNTIL, None)
    if wanted or (device.name and user.kept_sign_ins.filter(device=device.name).exists()):
        request.session.save()  # Until it is saved, the session may have no key and no row.
        kept.keep(device=device.name, user=user, session_key=request.session.session_key or "")


def switch(request: HttpRequest, to: KeptSignIn, response: HttpResponse) -> None:
    """Switch sessions without Django's `login`, which would end the previous one."""
    step_aside(request)
    request.session, request.user = SessionStore(to.session_key), to.user
    proof.demand(request.session)
    rotate_token(request)  # A form on one person's page must not act for the next.
    _set_cookie(response, request.COOKIES[COOKIE])


def take_off(request: HttpRequest, person: KeptSignIn) -> None:
    """Remove a person from this device. Anyone may, so it never ends their only way to sign in."""
    is_playing = person.session_key == request.session.session_key
    if not kept.has_a_way_back(person.user):
        if is_playing:
            _set_aside(request, person.user)
        kept.put_away(kept=person)
    elif is_playing:
        logout(request)
    else:
        kept.take_off(kept=person)


def renew_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """Extend the device cookie, so that one person's visits keep the others signed in too."""
    if COOKIE not in response.cookies and Device(request).knows_anyone:
        _set_cookie(response, request.COOKIES[COOKIE])


def _set_aside(request: HttpRequest, user: User) -> None:
    codes.revoke_own(user=user, session_key=request.session.session_key or "")
    proof.demand(request.session)
    request.session.save()
    request.session, request.user = SessionStore(), AnonymousUser()


def _set_cookie(response: HttpResponse, token: str) -> None:
    response.set_cookie(
        COOKIE,
        token,
        max_age=sessions.LASTING_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
