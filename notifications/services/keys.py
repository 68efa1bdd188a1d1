"""The key pair with which the site signs its push messages."""

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from notifications.models import PushKey


def pair() -> Vapid:
    """Made when first needed. If two servers race, both get the one that was stored."""
    stored = PushKey.objects.first()
    if stored is None:
        stored, _ = PushKey.objects.get_or_create(id=1, defaults={"private_pem": _new_pem()})
    return Vapid.from_pem(stored.private_pem.encode())


def public_key() -> str:
    """In the form that a browser's `pushManager.subscribe` takes."""
    point = pair().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def _new_pem() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())
