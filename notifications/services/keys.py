"""The key pair with which the site signs its push messages, and the tokens that it signs."""

from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from hosting.network import reach_of
from notifications.models import PushKey

NAMELESS = "https://localhost"
# RFC 8292 lets a token last a day. Apple asks for a new one no more than once an hour.
TOKEN_LIFE = timedelta(hours=12)
TOKEN_REUSE = timedelta(hours=6)


def pair() -> Vapid:
    """The key pair, made when first needed. If two servers race, both get the stored one."""
    stored = PushKey.objects.first()
    if stored is None:
        stored, _ = PushKey.objects.get_or_create(id=1, defaults={"private_pem": _new_pem()})
    return Vapid.from_pem(stored.private_pem.encode())


def public_key() -> str:
    """In the form that a browser's `pushManager.subscribe` takes."""
    point = pair().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def subject() -> str:
    """The VAPID subject, which names the sender. py_vapid accepts no port and no bare host name."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    return f"https://{host}" if "." in host and reach_of(host) != "computer" else NAMELESS


def authorization(endpoint: str) -> str:
    """The Authorization header for a push to this address. A service's addresses share one."""
    claims = {"aud": f"https://{urlsplit(endpoint).netloc}", "sub": subject()}
    name = "vapid:" + sha256(f"{claims} {public_key()}".encode()).hexdigest()
    now = timezone.now()
    signed_at, header = cache.get(name, (None, ""))
    if signed_at is None or abs(now - signed_at) >= TOKEN_REUSE:
        expiry = int((now + TOKEN_LIFE).timestamp())
        header = pair().sign({**claims, "exp": expiry})["Authorization"]
        cache.set(name, (now, header), TOKEN_REUSE.total_seconds())
    return str(header)


def _new_pem() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())
