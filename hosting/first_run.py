"""The one-time link that makes the first admin."""

from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from hosting.models import Site


class AlreadySetUp(Exception):
    pass


def is_open() -> bool:
    """Whether the set-up link works. Once used it stays dead, even if every admin is deleted."""
    used = Site.objects.filter(is_set_up=True).exists()
    return not (used or get_user_model().objects.filter(is_superuser=True).exists())


def path() -> str:
    return reverse("setup", args=[_token()])


def is_the_link(token: str) -> bool:
    return constant_time_compare(token, _token())


@transaction.atomic
def complete(*, admin_name: str, password: str, site_name: str, sign_up: str) -> Any:
    """Makes the admin, and gives back that user."""
    # The lock settles two people who send the form at once: only one becomes the admin.
    site, _ = Site.objects.select_for_update().get_or_create(id=1)
    if not is_open():
        raise AlreadySetUp
    site.name, site.sign_up, site.is_set_up = site_name, sign_up, True
    site.save()
    return get_user_model().objects.create_superuser(admin_name, None, password)


def _token() -> str:
    """The link's token, derived from the secret key so that all processes and restarts agree."""
    return salted_hmac("hosting.first_run", "", algorithm="sha256").hexdigest()[:32]
