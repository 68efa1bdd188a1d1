"""Which browsers get a person's push messages."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils.http import is_same_domain

from accounts import sessions
from accounts.models import KeptSignIn, User
from accounts.services import kept
from notifications.models import Subscription
from notifications.services import keys

MOST_DEVICES = 10
# So strict that no two URL parsers can disagree about the host.
_ADDRESS = re.compile(r"https://(?P<host>[a-z0-9.-]+(:[0-9]+)?)/[!-~]*")


def is_known_service(endpoint: str) -> bool:
    """Whether the address is an allowed push service. A browser supplies it, so this stops SSRF."""
    address = _ADDRESS.fullmatch(endpoint)
    return address is not None and any(
        is_same_domain(address["host"], known) for known in settings.PUSH_HOSTS
    )


def refuses_this_site(endpoint: str) -> bool:
    """Whether this is Apple's service and the site has no domain name, which Apple requires."""
    at_apple = is_same_domain(urlsplit(endpoint).hostname or "", ".push.apple.com")
    return at_apple and keys.subject() == keys.NAMELESS


@transaction.atomic
def subscribe(
    *, user: User, session_key: str, endpoint: str, p256dh: str, auth: str, device: str = ""
) -> None:
    """Subscribe a browser, for whoever turned notifications on and everyone kept on the device."""
    keys_by_user = {it.user_id: it.session_key for it in kept.on_device(device)}
    keys_by_user[user.pk] = session_key
    _share(keys_by_user, endpoint, p256dh=p256dh, auth=auth)


def extend(*, device: str) -> None:
    """Subscribe someone newly kept on a device, if the others there are subscribed."""
    keys_by_user = {it.user_id: it.session_key for it in kept.on_device(device)}
    theirs = Subscription.objects.filter(session_key__in=keys_by_user.values())
    if latest := theirs.order_by("pk").last():
        _share(keys_by_user, latest.endpoint, p256dh=latest.p256dh, auth=latest.auth)


def _share(keys_by_user: dict[int, str], endpoint: str, **browser_keys: str) -> None:
    held = Subscription.objects
    held.filter(session_key__in=keys_by_user.values()).exclude(endpoint=endpoint).delete()
    held.filter(endpoint=endpoint).exclude(user__in=keys_by_user).delete()
    for user_id, session_key in keys_by_user.items():
        newest, _ = held.update_or_create(
            endpoint=endpoint,
            user_id=user_id,
            defaults={"session_key": session_key, **browser_keys},
        )
        others = held.filter(user=user_id).exclude(pk=newest.pk).order_by("-pk")
        for oldest in others[MOST_DEVICES - 1 :]:
            oldest.delete()


def unsubscribe(*, session_key: str, device: str = "") -> None:
    """Drop a browser's subscription. With `device`, do so for everyone kept on it."""
    session_keys = [session_key, *(it.session_key for it in kept.on_device(device))]
    Subscription.objects.filter(session_key__in=session_keys).delete()


def is_shared(subscription: Subscription) -> bool:
    others = Subscription.objects.filter(endpoint=subscription.endpoint).exclude(pk=subscription.pk)
    return (
        others.exists() or KeptSignIn.objects.filter(session_key=subscription.session_key).exists()
    )


def move(*, old: str, new: str) -> None:
    Subscription.objects.filter(session_key=old).update(session_key=new)


def still_good(user: User) -> list[Subscription]:
    """The subscriptions left after dropping those with an ended session or a disallowed service."""
    theirs = Subscription.objects.filter(user=user)
    held = list(theirs)
    good = _good(held)
    theirs.filter(pk__in=[one.pk for one in held if one not in good]).delete()
    return good


def any_works(user: User) -> bool:
    good = _good(list(Subscription.objects.filter(user=user, refusal="")))
    return any(not refuses_this_site(one.endpoint) for one in good)


def _good(held: list[Subscription]) -> list[Subscription]:
    ended = sessions.refusals([one.session_key for one in held])
    return [one for one in held if one.session_key not in ended and is_known_service(one.endpoint)]
